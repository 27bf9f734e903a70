package io.ferrymq.container.batch;

import io.ferrymq.api.BatchListener;
import io.ferrymq.container.app.Call;
import io.ferrymq.container.app.Outage;
import io.ferrymq.container.app.Post;
import io.ferrymq.container.app.Rows;
import jakarta.jms.Message;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stores a row for each message of a batch, and then fails if one of them is poison. */
public class Auditor implements BatchListener {
    public static final String POISON = "poison";

    /** The texts of each call, by destination. */
    private static final Map<String, List<List<String>>> BATCHES = new ConcurrentHashMap<>();

    public static List<List<String>> batches(String destination) {
        return BATCHES.computeIfAbsent(destination, unused -> new CopyOnWriteArrayList<>());
    }

    @Override
    public void onMessages(List<Message> messages) {
        String destination = Call.of(messages.get(0)).destination();
        List<String> texts = messages.stream().map(Post::textOf).toList();
        batches(destination).add(texts);
        Outage.check(destination);
        texts.forEach(text -> Rows.insert(destination, text));
        if (texts.contains(POISON)) {
            throw new IllegalArgumentException("Cannot audit poison");
        }
    }
}
