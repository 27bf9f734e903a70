package io.ferrymq.simulation.machine;

import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.store.disk.DiskFile;
import io.ferrymq.store.disk.Folder;
import io.ferrymq.store.log.Findings;
import io.ferrymq.store.log.Inspection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads the files as {@code ferry.jar check} would, which must not mistake what a crash leaves for damage. */
final class Checkup implements Folder, Findings {
    private final Directory directory;

    private Checkup(Directory directory) {
        this.directory = directory;
    }

    static void run(Directory directory) {
        try (Checkup checkup = new Checkup(directory)) {
            if (Inspection.findsALogIn(checkup)) {
                Inspection.of(checkup, checkup).close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void damage(String description) {
        throw Invariant.A_CRASH_LEAVES_NO_DAMAGE.broken(description, null);
    }

    @Override
    public void note(String description) {}

    @Override
    public List<String> list() {
        return directory.names();
    }

    @Override
    public DiskFile open(String name) throws IOException {
        return new ReadOnlyFile(directory.find(name));
    }

    @Override
    public String describe(String name) {
        return name;
    }

    @Override
    public void close() {}

    private record ReadOnlyFile(Inode file) implements DiskFile {
        @Override
        public long size() {
            return file.size();
        }

        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            file.read(into, Math.toIntExact(offset));
        }

        @Override
        public void writeDurably(ByteBuffer from, long offset) {
            throw new UnsupportedOperationException("A check changes nothing");
        }

        @Override
        public void close() {}
    }
}
