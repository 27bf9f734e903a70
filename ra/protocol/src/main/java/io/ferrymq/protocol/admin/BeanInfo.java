package io.ferrymq.protocol.admin;

/**
 * A message-driven bean in one server.
 *
 * @param address that of its server's connection, or {@code embedded}
 * @param backlog what it consumes
 */
public record BeanInfo(long connectionId, String address, BacklogId backlog, BeanReport report) {}
