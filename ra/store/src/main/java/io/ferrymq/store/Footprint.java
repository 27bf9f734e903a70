package io.ferrymq.store;

/**
 * How much disk a store takes.
 *
 * @param liveBytes the part of {@code usedBytes} that holds entries
 * @param freeBytes what the file system has left
 */
public record Footprint(long usedBytes, long liveBytes, long freeBytes) {}
