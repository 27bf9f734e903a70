package io.ferrymq.protocol.link;

/** Stands for a message that the broker holds for a {@link UnitOfWork}. It means something only to its kind of link. */
public interface Staged {}
