package io.ferrymq.broker.routing;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.names.NamePattern;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The subscriptions with wildcards, in a tree of their words, so that a send looks only at those that may match. Owned
 * by {@link Topics}.
 */
final class Patterns {
    /** Has the patterns whose words before any {@code #} lead here. */
    private static final class Node {
        final Map<String, Node> children = new HashMap<>(2);
        final Map<Backlog, NamePattern> subscribers = new LinkedHashMap<>(2);

        boolean isEmpty() {
            return children.isEmpty() && subscribers.isEmpty();
        }
    }

    private final Node root = new Node();

    boolean isEmpty() {
        return root.isEmpty();
    }

    void add(NamePattern pattern, Backlog subscriber) {
        Node node = root;
        for (String word : pathOf(pattern)) {
            node = node.children.computeIfAbsent(word, unused -> new Node());
        }
        node.subscribers.put(subscriber, pattern);
    }

    void remove(NamePattern pattern, Backlog subscriber) {
        remove(root, pathOf(pattern), 0, subscriber);
    }

    void collect(NamePattern name, List<Backlog> found) {
        collect(root, name, 0, found);
    }

    private static void remove(Node node, List<String> path, int depth, Backlog subscriber) {
        if (depth == path.size()) {
            node.subscribers.remove(subscriber);
            return;
        }
        Node child = requireNonNull(node.children.get(path.get(depth)));
        remove(child, path, depth + 1, subscriber);
        if (child.isEmpty()) {
            node.children.remove(path.get(depth));
        }
    }

    private static void collect(@Nullable Node node, NamePattern name, int depth, List<Backlog> found) {
        if (node == null) {
            return;
        }
        node.subscribers.forEach((subscriber, pattern) -> {
            if (pattern.covers(name)) {
                found.add(subscriber);
            }
        });
        if (depth < name.words().size()) {
            collect(node.children.get(name.words().get(depth)), name, depth + 1, found);
            collect(node.children.get(NamePattern.ONE_WORD), name, depth + 1, found);
        }
    }

    private static List<String> pathOf(NamePattern pattern) {
        return pattern.words().stream()
                .takeWhile(word -> !word.equals(NamePattern.ANY_WORDS))
                .toList();
    }
}
