package io.ferrymq.store.log;

import static java.util.Objects.requireNonNull;

import io.ferrymq.store.DamageException;
import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The log's files, numbered without gaps from the first to the last, which is the one being written. The monitor guards
 * changes to the manifest: the writer adds segments, the reclaimer retires them, and the sealer says how far they go.
 */
final class Segments implements Closeable {
    static final String MISSING = "the file is missing";
    static final String CUT_SHORT = "the file is cut short";
    static final String FOREIGN = "it and the manifest are from different data directories";

    static final Pattern FILE_NAME = Pattern.compile("(\\d{10})\\.(log|index)");

    private final Disk disk;
    private final Spares spares;
    private final DiskFile manifestFile;
    private final Map<Integer, DiskFile> openFiles = new ConcurrentHashMap<>();
    private volatile Manifest manifest;
    private boolean closed;

    private Segments(Disk disk, Manifest manifest) throws IOException {
        this.disk = disk;
        this.manifest = manifest;
        spares = new Spares(disk);
        manifestFile = disk.open(Manifest.FILE);
    }

    /** Opens or creates the files, and checks that none is missing or cut short. */
    static Segments open(Disk disk, int segmentBytes) throws IOException {
        Set<String> names = Set.copyOf(disk.list());
        boolean isNew = !names.contains(Manifest.FILE);
        if (isNew && names.stream().anyMatch(FILE_NAME.asMatchPredicate())) {
            throw new DamageException(disk.describe(Manifest.FILE), 0, MISSING);
        }
        Segments segments = new Segments(disk, isNew ? Manifest.create(disk, segmentBytes) : Manifest.read(disk));
        try {
            segments.check(names);
            if (Manifest.isOfAnEarlierFormat(segments.manifestFile)) {
                // An earlier release must refuse the directory before it holds anything new to that release.
                segments.manifest.writeTo(segments.manifestFile);
            }
            segments.spares.takeStock(segments.manifest);
        } catch (IOException e) {
            segments.close();
            throw e;
        }
        return segments;
    }

    static String logName(int segment) {
        return stem(segment) + ".log";
    }

    static String indexName(int segment) {
        return stem(segment) + ".index";
    }

    /** Returns what is wrong with a manifest that does not know of this file. */
    static String olderThan(String name) {
        return "it is older than " + name;
    }

    Manifest manifest() {
        return manifest;
    }

    String describe(int segment) {
        return disk.describe(logName(segment));
    }

    DiskFile file(int segment) throws IOException {
        DiskFile file = openFiles.get(segment);
        return file != null ? file : openFile(segment);
    }

    /** Adds the segment after the last. */
    void add(int segment) throws IOException {
        spares.moveTo(logName(segment), manifest.capacity(segment));
        // The manifest comes last: it never names a file that a crash could take away.
        recordLast(segment);
    }

    /** Records that the log is durable up to the position. */
    synchronized void seal(long position) throws IOException {
        if (position > manifest.sealed()) {
            record(manifest.sealedAt(position));
        }
    }

    Spares spares() {
        return spares;
    }

    void prepareSpare() throws IOException {
        int capacity = manifest.capacity(manifest.last() + 1);
        if (disk.usableBytes() > capacity) {
            spares.replenish(capacity);
        }
    }

    /** Tells whether the first segment's file has the right size for a spare. */
    boolean canRecycleFirst() throws IOException {
        return file(manifest.first()).size() == manifest.segmentBytes();
    }

    /** Drops the first segment, all of whose entries are durably removed or copied. */
    void retireFirst() throws IOException {
        int segment = manifest.first();
        boolean reusable = canRecycleFirst();
        synchronized (this) {
            record(manifest.withSegments(segment + 1, manifest.last()));
            requireNonNull(openFiles.remove(segment)).close();
        }
        disk.delete(indexName(segment));
        if (reusable) {
            spares.recycle(logName(segment));
        } else {
            disk.delete(logName(segment));
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        for (DiskFile file : openFiles.values()) {
            file.close();
        }
        manifestFile.close();
    }

    /** Changes nothing until it has checked all, since a wrong manifest would have it delete what is needed. */
    private void check(Set<String> names) throws IOException {
        int last = manifest.last() + (names.contains(logName(manifest.last() + 1)) ? 1 : 0);
        List<String> retired = new ArrayList<>();
        for (String name : new TreeSet<>(names)) {
            Matcher matcher = FILE_NAME.matcher(name);
            if (matcher.matches()) {
                long segment = Long.parseLong(matcher.group(1));
                checkFile(name, segment, last);
                if (segment < manifest.first()) {
                    retired.add(name);
                }
            }
        }
        for (int segment = manifest.first(); segment <= last; segment++) {
            if (!names.contains(logName(segment))) {
                throw new DamageException(describe(segment), 0, MISSING);
            }
        }
        // A killed process may have left the names or the manifest unsynced, and what follows relies on both.
        disk.syncNames();
        recordLast(last);
        for (String name : retired) {
            disk.delete(name);
        }
    }

    private void checkFile(String name, long segment, int last) throws IOException {
        boolean isLog = name.endsWith(".log");
        // A segment gets an index only once there is a later one.
        if (segment > (isLog ? last : last - 1)) {
            throw new DamageException(disk.describe(Manifest.FILE), 0, olderThan(name));
        }
        if (!isLog) {
            return;
        }
        try (DiskFile file = disk.open(name)) {
            if (new SegmentReader(file, (int) segment, manifest.salt()).isOfAnotherStore()) {
                throw new DamageException(disk.describe(name), 0, FOREIGN);
            }
            if (segment >= manifest.first() && file.size() < manifest.capacity((int) segment)) {
                throw new DamageException(disk.describe(name), file.size(), CUT_SHORT);
            }
        }
    }

    private synchronized DiskFile openFile(int segment) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        if (segment < manifest.first()) {
            throw new NoSuchFileException(describe(segment));
        }
        DiskFile file = openFiles.get(segment);
        if (file == null) {
            file = disk.open(logName(segment));
            openFiles.put(segment, file);
        }
        return file;
    }

    private synchronized void recordLast(int segment) throws IOException {
        record(manifest.withSegments(manifest.first(), segment));
    }

    private void record(Manifest next) throws IOException {
        next.writeTo(manifestFile);
        manifest = next;
    }

    private static String stem(int segment) {
        String digits = Integer.toString(segment);
        return "0".repeat(10 - digits.length()) + digits;
    }
}
