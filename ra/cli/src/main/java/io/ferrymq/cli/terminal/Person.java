package io.ferrymq.cli.terminal;

/** Somebody who can answer a question. The end of their input is an empty answer. */
public interface Person {
    String ask(String question);

    /** Asks without showing the answer. */
    String askSecret(String question);
}
