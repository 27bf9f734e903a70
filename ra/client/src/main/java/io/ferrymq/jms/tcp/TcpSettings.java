package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.wire.Command;

/** The settings of a {@code ferry://} or {@code ferrys://} URL. Times are milliseconds. */
public final class TcpSettings {
    static final int LONGEST_RECONNECT_MILLIS = 12 * 3_600_000;

    /** How long a first connection keeps trying. With zero, it tries each address once. */
    public static final Setting<Integer> CONNECT_TIMEOUT =
            Setting.number("connectTimeout", 10_000, 0, LONGEST_RECONNECT_MILLIS);
    /** How long a lost connection keeps trying. With zero, it fails at once. */
    public static final Setting<Integer> RECONNECT_TIMEOUT =
            Setting.number("reconnectTimeout", 60_000, 0, LONGEST_RECONNECT_MILLIS);

    static final Setting<Integer> HEARTBEAT =
            Setting.number("heartbeat", 5000, Command.Hello.MIN_HEARTBEAT_MILLIS, Command.Hello.MAX_HEARTBEAT_MILLIS);

    private TcpSettings() {}
}
