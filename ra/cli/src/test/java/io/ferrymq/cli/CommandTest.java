package io.ferrymq.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a broker of its own. The exit codes are written out here, since scripts rest on the numbers. */
@Timeout(60)
abstract class CommandTest {
    static final int FAILED = 1;
    static final int MISTAKE = 2;
    static final int NOT_FOUND = 4;
    static final int UNREACHABLE = 5;
    static final int NOT_ALLOWED = 6;

    /** Clears the screen, sets the title, starts a line of its own, and reverses the rest. */
    static final String HOSTILE = "\u001b[2J\u009b0;title\u0007\r\nforged\u202e";

    static final String CONTROLS = "[\\p{Cc}\\p{Cf}&&[^\\n]]";

    @TempDir
    Path home;

    Shell ferry;

    @BeforeEach
    void startBroker() throws Exception {
        ferry = new Shell(home).start("maxMessageSize", "2MiB");
    }

    @AfterEach
    void stopBroker() {
        ferry.close();
    }
}
