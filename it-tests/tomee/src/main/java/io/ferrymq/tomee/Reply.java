package io.ferrymq.tomee;

/** The answer to an HTTP request. */
@SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
record Reply(int status, byte[] body) {
    static final Reply DONE = new Reply(200, new byte[0]);
}
