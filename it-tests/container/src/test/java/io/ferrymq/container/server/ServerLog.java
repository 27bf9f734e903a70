package io.ferrymq.container.server;

import java.util.List;
import java.util.logging.Level;

/** What a server has logged since a test began to watch. */
public interface ServerLog extends AutoCloseable {

    /** Returns the messages that Ferry itself has logged at this level or above. */
    List<String> fromFerry(Level least);

    @Override
    void close();
}
