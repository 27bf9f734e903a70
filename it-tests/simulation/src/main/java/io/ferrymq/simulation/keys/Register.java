package io.ferrymq.simulation.keys;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.simulation.load.World;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the broker must know of keys, and which messages must therefore come. */
final class Register {
    /** What must become of a unit, and the operations whose keys make some of its sends duplicates. */
    record Verdict(boolean refused, List<Send> originals, List<Operation> repeated) {}

    private record Use(Send send, long time, Operation operation) {}

    private final World world;
    private final Map<Send.Key, Use> uses = new LinkedHashMap<>();
    private final Map<BranchId, List<Send>> prepared = new LinkedHashMap<>();
    private final Map<UUID, Use> waiting = new LinkedHashMap<>();

    Register(World world) {
        this.world = world;
    }

    List<BranchId> branches() {
        return List.copyOf(prepared.keySet());
    }

    Verdict judge(List<Send> sends) {
        boolean refused = false;
        List<Send> originals = new ArrayList<>();
        List<Operation> repeated = new ArrayList<>();
        for (Send send : sends) {
            Use use = useInForce(send.key());
            refused |= Stream.of(Stream.ofNullable(use).map(Use::send), held(), originals.stream())
                    .flatMap(rivals -> rivals)
                    .anyMatch(rival -> rival.key().equals(send.key()) && rival.content() != send.content());
            if (use != null) {
                repeated.add(use.operation);
            } else if (originals.stream().noneMatch(earlier -> earlier.key().equals(send.key()))) {
                originals.add(send);
            }
        }
        return new Verdict(refused, originals, repeated);
    }

    void commit(List<Send> originals, Operation operation) {
        for (Send send : originals) {
            world.trace().noteIf(uses.containsKey(send.key()), Event.KEY_USED_AFTER_ITS_WINDOW);
            Use use = new Use(send, world.machine().clock.now(), operation);
            replace(send.key(), use, operation);
            waiting.put(send.id(), use);
            operation.ifLost(() -> waiting.remove(send.id()));
        }
    }

    void prepare(BranchId branch, List<Send> originals, Operation operation) {
        originals.forEach(send -> replace(send.key(), null, operation));
        prepared.put(branch, originals);
        operation.ifLost(() -> prepared.remove(branch));
    }

    void finish(BranchId branch, boolean commit, Operation operation) {
        List<Send> sends = requireNonNull(prepared.get(branch));
        if (commit) {
            List<Send> first = sends.stream()
                    .filter(send -> useInForce(send.key()) == null)
                    .toList();
            world.trace().noteIf(first.size() < sends.size(), Event.HELD_KEY_USED_BY_ANOTHER);
            commit(first, operation);
        }
        prepared.remove(branch);
        operation.ifLost(() -> prepared.put(branch, sends));
    }

    /** Judges a delivery, and returns the operation that sent it. */
    Operation senderOf(UUID id) {
        Use use = waiting.get(id);
        if (use == null) {
            throw Invariant.A_KEY_MAKES_ONE_COPY.broken(id + " comes, and is a duplicate or was never committed", null);
        }
        return use.operation;
    }

    void consume(UUID id, Operation operation) {
        Use use = requireNonNull(waiting.remove(id));
        if (use.send.persistent()) {
            operation.ifLost(() -> waiting.put(id, use));
        }
    }

    void restart() {
        waiting.values().removeIf(use -> !use.send.persistent());
        prepared.replaceAll(
                (branch, sends) -> sends.stream().filter(Send::persistent).toList());
    }

    void checkDrained() {
        Invariant.A_KEY_MAKES_ONE_COPY.check(waiting.isEmpty(), () -> waiting.keySet() + " never came");
    }

    private @Nullable Use useInForce(Send.Key key) {
        Use use = uses.get(key);
        if (use == null) {
            return null;
        }
        long end = (use.time + 999) / 1000 * 1000 + Machine.IDEMPOTENCY_WINDOW_MILLIS;
        return world.machine().clock.now() < end
                        || held().anyMatch(send -> send.key().equals(key))
                ? use
                : null;
    }

    private Stream<Send> held() {
        return prepared.values().stream().flatMap(List::stream);
    }

    private void replace(Send.Key key, @Nullable Use use, Operation operation) {
        Use before = uses.get(key);
        uses.compute(key, (same, old) -> use);
        operation.ifLost(() -> uses.compute(key, (same, lost) -> before));
    }
}
