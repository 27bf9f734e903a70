package io.ferrymq.container.app;

import jakarta.jms.Message;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The calls that one application's beans have had, whatever became of their transactions. Thread-safe. */
public final class Journal {
    private static final Queue<Call> CALLS = new ConcurrentLinkedQueue<>();

    private Journal() {}

    public static Call record(Message message) {
        Call call = Call.of(message);
        CALLS.add(call);
        return call;
    }

    public static List<Call> calls(String destination) {
        return CALLS.stream()
                .filter(call -> call.destination().equals(destination))
                .toList();
    }

    public static List<Call> awaitCalls(String destination, int atLeast) {
        return Patience.await().until(() -> calls(destination), calls -> calls.size() >= atLeast);
    }

    public static List<String> awaitLabels(String destination, int atLeast) {
        return awaitCalls(destination, atLeast).stream().map(Call::label).toList();
    }
}
