package io.ferrymq.benchmark.container.idle;

import java.io.Serializable;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The name of a queue of payloads in this JVM, which any thread may use. */
public final class IdleQueue implements jakarta.jms.Queue, Serializable {
    private static final long serialVersionUID = 1;
    private static final Map<String, Queue<byte[]>> QUEUES = new ConcurrentHashMap<>();

    private String name = "";

    static Queue<byte[]> named(String name) {
        return QUEUES.computeIfAbsent(name, absent -> new ConcurrentLinkedQueue<>());
    }

    public void setName(String name) {
        this.name = name;
    }

    @Override
    public String getQueueName() {
        return name;
    }
}
