package io.ferrymq.container.app;

import java.io.Serializable;

/** A body from the {@link Listener}'s own package. */
public record Parcel(Serializable content) implements Serializable {}
