package io.ferrymq.container.strangers;

import java.io.Serializable;

/** A body from a package that has no bean. */
public record Stranger(String name) implements Serializable {}
