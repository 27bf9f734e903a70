package io.ferrymq.samples.plainjava;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Stands in for another company's unreliable service: every other call fails. It is for one thread. */
final class Carrier {
    private int calls;

    void book(String reference, byte[] label) throws IOException {
        if (++calls % 2 == 1) {
            throw new IOException("The carrier did not answer.");
        }
        System.out.println("The carrier has " + new String(label, UTF_8) + ", as " + reference);
    }
}
