package io.ferrymq.samples.plainjava;

import java.io.Serializable;

/** The body of an {@code ObjectMessage}. Asking for it with {@code getBody(Parcel.class)} lets Ferry deserialize it. */
public record Parcel(String destination) implements Serializable {}
