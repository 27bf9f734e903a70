package io.ferrymq.jms.message.parcels;

import java.io.Serializable;

/** An application's class, in a package of its own. */
public record Parcel(Object content) implements Serializable {}
