package io.ferrymq.benchmark.cases;

/** When each message of a trial is sent. Any client's thread may call it. */
public interface Pace {
    Pace FLAT_OUT = new Pace() {};

    default void awaitTurn(int number) {}

    default void arrived(int number) {}
}
