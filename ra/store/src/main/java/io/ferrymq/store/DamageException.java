package io.ferrymq.store;

import java.io.IOException;
import java.io.Serial;

/** Stored data is not what was written. */
public final class DamageException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    private final String damage;

    public DamageException(String file, long offset, String finding) {
        this(describe(file, offset, finding));
    }

    private DamageException(String damage) {
        super(damage + " Ferry does not skip damaged data. Restore the data directory from a backup, or see what can be"
                + " saved with: java -jar ferry.jar check --data DIR");
        this.damage = damage;
    }

    /** Returns the sentence that says where the damage is. */
    public static String describe(String file, long offset, String finding) {
        return file + " is damaged at offset " + offset + ": " + finding + ".";
    }

    /** Returns the message without its advice. */
    public String damage() {
        return damage;
    }
}
