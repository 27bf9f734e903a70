package io.ferrymq.benchmark.peers;

/** Which settings a peer runs with. Under both it syncs before a commit returns. */
public enum Tuning {
    AS_IT_COMES,
    TUNED
}
