package io.ferrymq.simulation.machine;

import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.List;

/** A disk in memory, which keeps no more promises than {@link Disk} makes. It outlasts the processes that use it. */
final class SimulatedDisk implements Disk {
    /** Hears of the moments at which another thread could run, and of the failures that must stop the broker. */
    interface Observer {
        void duringRead();

        /** A write is of a batch if it goes to the log, and is more than a mark. */
        void duringWrite(boolean ofABatch);

        void logFailed();
    }

    private final Dice dice;
    private final Trace trace;
    private final Hazards hazards;
    private final Directory directory;
    private final Space space;
    private final Observer observer;

    SimulatedDisk(Dice dice, Trace trace, Hazards hazards, Directory directory, Space space, Observer observer) {
        this.dice = dice;
        this.trace = trace;
        this.hazards = hazards;
        this.directory = directory;
        this.space = space;
        this.observer = observer;
    }

    @Override
    public List<String> list() throws IOException {
        hazards.checkAlive();
        return directory.names();
    }

    @Override
    public DiskFile open(String name) throws IOException {
        hazards.checkAlive();
        Inode file = directory.find(name);
        trace.noteIf(name.endsWith(".index"), Event.INDEX_READ);
        return new OpenFile(name, file);
    }

    @Override
    public DiskFile create(String name) throws IOException {
        beforeNameChange();
        if (space.usableBytes() == 0) {
            throw outOfSpace(name);
        }
        trace.noteIf(name.endsWith(".index"), Event.INDEX_WRITTEN);
        return new OpenFile(name, directory.create(name));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        beforeNameChange();
        directory.rename(from, to);
        trace.noteIf(to.endsWith(".torn"), Event.TAIL_SET_ASIDE);
        if (isLog(from) || isLog(to)) {
            trace.note(isLog(to) ? Event.SEGMENT_ADDED : Event.SEGMENT_RECYCLED, from, to);
        }
    }

    @Override
    public void delete(String name) throws IOException {
        beforeNameChange();
        directory.delete(name);
        if (isLog(name)) {
            trace.note(Event.SEGMENT_DELETED, name);
        }
    }

    @Override
    public void syncNames() throws IOException {
        beforeNameChange();
        directory.sync();
    }

    @Override
    public long usableBytes() {
        return space.usableBytes();
    }

    @Override
    public String describe(String name) {
        return name;
    }

    @Override
    public void close() {}

    private void beforeNameChange() throws DiskFault {
        hazards.mayCrash(Event.CRASH_AT_A_NAME);
        if (hazards.fails(Event.NAME_CHANGE_FAILED)) {
            throw new DiskFault(DiskFault.Kind.INPUT_OUTPUT_ERROR);
        }
    }

    private DiskFault outOfSpace(String name) {
        trace.note(Event.OUT_OF_SPACE, name);
        hazards.noteFailure();
        return new DiskFault(space.excusesAStop() ? DiskFault.Kind.NO_SPACE_AT_ALL : DiskFault.Kind.NO_SPACE);
    }

    private static boolean isLog(String name) {
        return name.endsWith(".log");
    }

    private final class OpenFile implements DiskFile {
        private final String name;
        private final Inode file;
        private boolean closed;

        OpenFile(String name, Inode file) {
            this.name = name;
            this.file = file;
        }

        @Override
        public long size() throws IOException {
            checkOpen();
            return file.size();
        }

        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            observer.duringRead();
            checkOpen();
            if (hazards.fails(Event.READ_FAILED)) {
                throw new DiskFault(DiskFault.Kind.INPUT_OUTPUT_ERROR);
            }
            trace.noteIf(file.mayEvict(dice), Event.STALE_PAGES_EVICTED);
            file.read(into, Math.toIntExact(offset));
        }

        @Override
        public void write(ByteBuffer from, long offset) throws IOException {
            checkOpen();
            int at = Math.toIntExact(offset);
            int length = from.remaining();
            trace.note(Event.WRITE, name, at, length);
            trace.noteIf(name.endsWith(".spare") && length == Long.BYTES && file.size() > 0, Event.SPARE_KEPT);
            try {
                hazards.mayCrash(Event.CRASH_IN_A_WRITE);
                if (hazards.fails(Event.WRITE_FAILED)) {
                    throw failure();
                }
            } catch (DiskFault fault) {
                writeWholeSectors(from, at, Math.min(dice.below(length + 1), roomAt(at)));
                throw fault;
            }
            if (length > roomAt(at)) {
                writeWholeSectors(from, at, roomAt(at));
                throw outOfSpace(name);
            }
            file.write(from, at, length);
        }

        @Override
        public void writeDurably(ByteBuffer from, long offset) throws IOException {
            int length = from.remaining();
            write(from, offset);
            observer.duringWrite(isLog(name) && length > Long.BYTES);
            hazards.mayCrash(crashBeforeSync());
            if (hazards.fails(Event.SYNC_FAILED)) {
                file.failSync(dice, trace);
                throw failure();
            }
            file.sync();
            // Whoever syncs one file while another is unsynced may be relying on an order that is not there.
            hazards.mayCrash(directory.hasUnsyncedData() ? Event.CRASH_BETWEEN_TWO_FILES : Event.CRASH_IN_A_WRITE);
        }

        @Override
        public void close() {
            closed = true;
        }

        private Event crashBeforeSync() {
            if (name.endsWith(".spare")) {
                return Event.CRASH_BEFORE_A_SPARE_IS_SYNCED;
            }
            return isLog(name) ? Event.CRASH_BEFORE_THE_LOG_IS_SYNCED : Event.CRASH_IN_A_WRITE;
        }

        private int roomAt(int offset) {
            return (int) Math.min(file.size() - offset + space.usableBytes(), Integer.MAX_VALUE);
        }

        /** A write that is cut short ends where a page does. */
        private void writeWholeSectors(ByteBuffer from, int offset, int mostBytes) {
            file.write(from, offset, Math.max(((offset + mostBytes) & -Inode.SECTOR_BYTES) - offset, 0));
        }

        private DiskFault failure() {
            if (isLog(name)) {
                observer.logFailed();
            }
            return new DiskFault(DiskFault.Kind.INPUT_OUTPUT_ERROR);
        }

        private void checkOpen() throws IOException {
            hazards.checkAlive();
            if (closed) {
                throw new ClosedChannelException();
            }
        }
    }
}
