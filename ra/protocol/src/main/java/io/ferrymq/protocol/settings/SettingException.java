package io.ferrymq.protocol.settings;

import java.io.Serial;

/** A setting is unknown or has a wrong value. The message names it and says what is allowed. */
public final class SettingException extends IllegalArgumentException {
    @Serial
    private static final long serialVersionUID = 1;

    public SettingException(String message) {
        super(message);
    }
}
