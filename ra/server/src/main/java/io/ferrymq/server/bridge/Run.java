package io.ferrymq.server.bridge;

/** One attempt of a route: it connects, and forwards until it fails or is stopped. It never retries. */
public interface Run {
    /**
     * Called once, on the route's own thread. It returns only after {@link #stop}, and leaves no connection or thread
     * behind, however it ends.
     *
     * @throws Exception whose message tells an operator what is wrong; a new run follows after a while
     */
    void forward() throws Exception;

    /** Makes {@link #forward} end soon, even while it connects or before it is called. It runs on any thread, and never waits. */
    void stop();
}
