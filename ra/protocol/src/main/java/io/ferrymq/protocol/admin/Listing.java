package io.ferrymq.protocol.admin;

import java.util.List;

/**
 * One page of a list.
 *
 * @param total how many rows match, on all pages together
 */
public record Listing<T>(List<T> rows, int total) {}
