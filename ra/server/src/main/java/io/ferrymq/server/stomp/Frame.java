package io.ferrymq.server.stomp;

import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The command and headers of a client's frame.
 *
 * @param headers in their order, with the first value of any that is repeated
 */
record Frame(Command command, Map<String, String> headers) {

    private static final int MOST_NAME_CHARACTERS = 1000;

    @Nullable
    String find(String header) {
        return headers.get(header);
    }

    String require(String header) throws FrameException {
        String value = headers.get(header);
        if (value == null) {
            throw new FrameException(command + " needs the header " + header + ".");
        }
        return value;
    }

    /** Like {@link #require}, for a value that the connection keeps. */
    String requireName(String header) throws FrameException {
        return checkName(header, require(header));
    }

    static String checkName(String what, String name) throws FrameException {
        if (name.length() > MOST_NAME_CHARACTERS) {
            throw new FrameException(
                    "The " + what + " " + Text.quote(name) + " has more than " + MOST_NAME_CHARACTERS + " characters.");
        }
        return name;
    }

    /** Reads a header whose value has the form of a setting. */
    <T> T get(Setting<T> header) throws FrameException {
        try {
            return header.read(headers.get(header.name()));
        } catch (SettingException e) {
            throw new FrameException("The header " + e.getMessage());
        }
    }

    /** Declares a header that is a whole number, zero or more. */
    static Setting<Long> amount(String header, long byDefault, String unit) {
        return new Setting<>(header, byDefault, "a number of " + unit, text -> {
            long amount = Long.parseLong(text);
            if (amount < 0) {
                throw new IllegalArgumentException();
            }
            return amount;
        });
    }
}
