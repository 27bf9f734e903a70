package io.ferrymq.protocol.admin;

/**
 * One link to the broker.
 *
 * @param id counts from the broker's start
 * @param user empty if the broker has no users
 * @param address the client's {@code HOST:PORT}, or {@code embedded}
 * @param inFlight the messages that it has been given and has not settled
 */
public record ConnectionInfo(
        long id, String user, String address, String clientId, long connectedAt, int consumers, int inFlight) {}
