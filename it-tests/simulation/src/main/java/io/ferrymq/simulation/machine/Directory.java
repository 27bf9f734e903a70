package io.ferrymq.simulation.machine;

import static java.util.Objects.requireNonNull;

import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files' names. Until it is synced, each change may or may not outlast a power cut, whatever becomes of the others. */
final class Directory {
    /** Gives a file its one name, or none. */
    private record Naming(Inode file, @Nullable String name, Event ifForgotten) {
        void applyTo(Map<String, Inode> names) {
            names.values().remove(file);
            if (name != null) {
                names.put(name, file);
            }
        }
    }

    private final Map<String, Inode> cached = new TreeMap<>();
    private final Map<String, Inode> stored = new TreeMap<>();
    private final List<Naming> unsynced = new ArrayList<>();

    List<String> names() {
        return List.copyOf(cached.keySet());
    }

    Inode find(String name) throws NoSuchFileException {
        Inode file = cached.get(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return file;
    }

    /** Tells whether a power cut now could lose data. An index holds none. */
    boolean hasUnsyncedData() {
        for (Map.Entry<String, Inode> file : cached.entrySet()) {
            if (file.getValue().isDirty() && !file.getKey().endsWith(".index")) {
                return true;
            }
        }
        return false;
    }

    long usedBytes() {
        long used = 0;
        for (Inode file : cached.values()) {
            used += file.size();
        }
        return used;
    }

    int sizeOf(String name) {
        return requireNonNull(cached.get(name)).size();
    }

    /** Returns the size of the largest file whose name ends like this. */
    int largest(String suffix) {
        return cached.entrySet().stream()
                .filter(file -> file.getKey().endsWith(suffix))
                .mapToInt(file -> file.getValue().size())
                .max()
                .orElse(0);
    }

    byte @Nullable [] content(String name) {
        Inode file = cached.get(name);
        return file == null ? null : file.content();
    }

    void flipABit(Dice dice, Trace trace) {
        List<String> names = names();
        // Damage to the log's last write is the hardest to tell from a torn one.
        boolean atTheEnd = dice.oneIn(4);
        String name = atTheEnd
                ? names.stream()
                        .filter(each -> each.endsWith(".log"))
                        .reduce((earlier, later) -> later)
                        .orElseThrow()
                : dice.pick(names);
        Inode file = requireNonNull(cached.get(name));
        if (file.size() > 0) {
            int offset = atTheEnd
                    ? Math.min(file.lastWriteOffset() + dice.below(32), file.size() - 1)
                    : dice.below(file.size());
            trace.note(Event.BYTE_FLIPPED, name, offset);
            file.flip(offset, dice.below(Byte.SIZE));
        }
    }

    Inode create(String name) {
        delete(name);
        Inode file = new Inode();
        change(new Naming(file, name, Event.CREATION_FORGOTTEN));
        return file;
    }

    void rename(String from, String to) throws NoSuchFileException {
        change(new Naming(find(from), to, Event.RENAME_FORGOTTEN));
    }

    void delete(String name) {
        Inode file = cached.get(name);
        if (file != null) {
            change(new Naming(file, null, Event.DELETION_FORGOTTEN));
        }
    }

    void sync() {
        unsynced.forEach(naming -> naming.applyTo(stored));
        unsynced.clear();
    }

    void losePower(Dice dice, Trace trace) {
        for (Naming naming : unsynced) {
            if (dice.oneIn(2)) {
                naming.applyTo(stored);
            } else {
                trace.note(naming.ifForgotten(), String.valueOf(naming.name()));
            }
        }
        unsynced.clear();
        cached.clear();
        cached.putAll(stored);
        stored.values().forEach(file -> file.losePower(dice, trace));
    }

    private void change(Naming naming) {
        naming.applyTo(cached);
        unsynced.add(naming);
    }
}
