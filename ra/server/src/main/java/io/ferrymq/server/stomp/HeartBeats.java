package io.ferrymq.server.stomp;

import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.port.HeartbeatTimer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How often each side must be heard of. Zero means never. */
record HeartBeats(long toClientMillis, long fromClientMillis) {
    static final String HEADER = "heart-beat";

    private static final int SHORTEST_MILLIS = 500;
    private static final int MISSED_BEATS = 3;
    private static final Pattern FORM = Pattern.compile(" *(\\d{1,10}) *, *(\\d{1,10}) *");

    /** Grants what the client asks for. */
    static HeartBeats agreeWith(Frame connect, Version version) throws FrameException {
        String offer = connect.find(HEADER);
        if (offer == null || version == Version.V1_0) {
            return new HeartBeats(0, 0);
        }
        Matcher parts = FORM.matcher(offer);
        if (!parts.matches()) {
            throw new FrameException("The header " + HEADER + " is " + Text.quote(offer)
                    + ". It must be two numbers of milliseconds, such as 10000,10000.");
        }
        return new HeartBeats(interval(parts.group(2)), interval(parts.group(1)));
    }

    /** Beats a little early, so that a client with no tolerance hears it in time. */
    HeartbeatTimer newTimer() {
        return new HeartbeatTimer(fromClientMillis * MISSED_BEATS, toClientMillis * 3 / 4);
    }

    String asHeader() {
        return toClientMillis + "," + fromClientMillis;
    }

    private static long interval(String asked) {
        long millis = Long.parseLong(asked);
        return millis == 0 ? 0 : Math.max(millis, SHORTEST_MILLIS);
    }
}
