package io.ferrymq.store.log;

import io.ferrymq.store.DamageException;
import io.ferrymq.store.disk.DiskFile;
import io.ferrymq.store.disk.Folder;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Which segments make up a log, and its salt: what the manifest says if it can be believed, and else what the files show.
 * Owned by the thread that made it.
 */
final class Layout {
    /** Each try may read the rest of a file. */
    private static final int MOST_TRIES_FOR_A_SALT = 16;

    private final Folder folder;
    private final Findings findings;
    private final NavigableSet<Integer> logs = new TreeSet<>();
    private final NavigableSet<Integer> indexes = new TreeSet<>();
    private final int salt;
    private final @Nullable Manifest manifest;

    Layout(Folder folder, Findings findings) throws IOException {
        this.folder = folder;
        this.findings = findings;
        List<String> names = folder.list();
        names.forEach(this::sort);
        Manifest stored = readManifest(names);
        salt = electSalt(stored);
        manifest = stored != null && stored.salt() == salt ? stored : null;
        if (stored != null && manifest == null) {
            damage(Manifest.FILE, "it is from another data directory than the segments");
        }
        if (manifest != null) {
            holdTo(manifest);
        }
    }

    int salt() {
        return salt;
    }

    /** Returns null if there is none that can be believed. */
    @Nullable
    Manifest manifest() {
        return manifest;
    }

    /** Returns the segments that have a file of either kind. */
    NavigableSet<Integer> present() {
        NavigableSet<Integer> segments = new TreeSet<>(logs);
        segments.addAll(indexes);
        return segments;
    }

    boolean hasLog(int segment) {
        return logs.contains(segment);
    }

    boolean hasIndex(int segment) {
        return indexes.contains(segment);
    }

    int first() {
        if (manifest != null) {
            return manifest.first();
        }
        return logs.isEmpty() ? 0 : logs.first();
    }

    /** Returns the last segment that is known to have been. */
    int last() {
        int last = Math.max(logs.isEmpty() ? -1 : logs.last(), indexes.isEmpty() ? -1 : indexes.last() + 1);
        return manifest == null ? last : Math.max(last, manifest.last());
    }

    private void sort(String name) {
        Matcher matcher = Segments.FILE_NAME.matcher(name);
        if (!matcher.matches()) {
            return;
        }
        long segment = Long.parseLong(matcher.group(1));
        if (segment >= Integer.MAX_VALUE - 1) {
            damage(name, "no segment has such a number");
        } else {
            (name.endsWith(".log") ? logs : indexes).add((int) segment);
        }
    }

    private @Nullable Manifest readManifest(List<String> names) throws IOException {
        if (!names.contains(Manifest.FILE)) {
            damage(Manifest.FILE, Segments.MISSING);
            return null;
        }
        try {
            return Manifest.read(folder);
        } catch (DamageException e) {
            findings.damage(e.damage());
            return null;
        }
    }

    /** Most files win. A segment outweighs the manifest, since it is segments that hold the data. */
    private int electSalt(@Nullable Manifest stored) throws IOException {
        Map<Integer, Integer> votes = new LinkedHashMap<>();
        votes.put(stored == null ? LogFormat.NO_SALT : stored.salt(), stored == null ? 0 : 1);
        for (int segment : logs) {
            saltOf(segment).ifPresent(found -> votes.merge(found, 2, Integer::sum));
        }
        return Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    private OptionalInt saltOf(int segment) throws IOException {
        try (DiskFile file = folder.open(Segments.logName(segment))) {
            SegmentReader reader = new SegmentReader(file, segment, LogFormat.NO_SALT);
            OptionalInt found = OptionalInt.empty();
            int triesLeft = MOST_TRIES_FOR_A_SALT;
            for (int at = 0; found.isEmpty() && triesLeft > 0 && at < reader.size(); at += LogFormat.ALIGNMENT) {
                if (reader.holdsOwnPosition(at)) {
                    found = reader.saltOfBatchAt(at);
                    triesLeft--;
                }
            }
            return found;
        }
    }

    /** A crash may leave files that the manifest has retired, and one segment that it does not know of yet. */
    private void holdTo(Manifest believed) {
        logs.headSet(believed.first()).clear();
        indexes.headSet(believed.first()).clear();
        int last = believed.last() + (logs.contains(believed.last() + 1) ? 1 : 0);
        Integer laterLog = logs.higher(last);
        Integer laterIndex = indexes.ceiling(last);
        if (laterLog != null) {
            damage(Manifest.FILE, Segments.olderThan(Segments.logName(laterLog)));
        } else if (laterIndex != null) {
            damage(Manifest.FILE, Segments.olderThan(Segments.indexName(laterIndex)));
        }
    }

    private void damage(String name, String finding) {
        findings.damage(DamageException.describe(folder.describe(name), 0, finding));
    }
}
