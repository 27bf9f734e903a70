package io.ferrymq.protocol.admin;

/**
 * How far a {@link Job} has come. What it counts is durable.
 *
 * @param total the messages that were waiting or delayed when it began, which {@code examined} is a part of
 * @param changed those that were purged, moved or sent back
 * @param skipped those that were selected but had to stay
 * @param skipReason why the first of those stayed, or empty
 */
public record Progress(
        long jobId, long total, long examined, long changed, long skipped, String skipReason, boolean finished) {}
