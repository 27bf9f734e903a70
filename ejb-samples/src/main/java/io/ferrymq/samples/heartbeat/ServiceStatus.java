package io.ferrymq.samples.heartbeat;

/** The event that {@link HeartbeatMonitor} fires when it begins to hear a service, and when it no longer does. */
public record ServiceStatus(String service, boolean alive) {}
