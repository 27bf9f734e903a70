package io.ferrymq.store.disk;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** A real directory whose files are opened for reading only. No broker can start on it meanwhile. */
public final class ReadOnlyFolder implements Folder {
    private final Path directory;
    private final DirectoryLock lock;

    public ReadOnlyFolder(Path directory) throws IOException {
        this.directory = directory.toRealPath();
        lock = DirectoryLock.acquireForReading(this.directory);
    }

    @Override
    public List<String> list() throws IOException {
        return FileDisk.namesIn(directory);
    }

    @Override
    public DiskFile open(String name) throws IOException {
        return new ChannelFile(directory.resolve(name), StandardOpenOption.READ);
    }

    @Override
    public String describe(String name) {
        return directory.resolve(name).toString();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
