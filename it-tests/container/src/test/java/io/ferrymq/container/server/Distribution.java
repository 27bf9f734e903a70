package io.ferrymq.container.server;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A server as its makers ship it, unpacked afresh for one run. Closing deletes it, since it is large. */
record Distribution(Path home) implements AutoCloseable {

    /** Unpacks a {@linkplain Suite#download download}, whose one top folder becomes {@code home}. */
    static Distribution unpack(String zipName, Path home) {
        try (ZipFile zip = new ZipFile(Suite.download(zipName).toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                Path path = home.resolve(entry.getName().replaceFirst("^[^/]*/", ""))
                        .normalize();
                if (!path.startsWith(home)) {
                    throw new IOException(zipName + " has an entry outside its folder: " + entry);
                }
                Files.createDirectories(entry.isDirectory() ? path : path.getParent());
                if (!entry.isDirectory()) {
                    try (InputStream content = zip.getInputStream(entry)) {
                        Files.copy(content, path);
                    }
                    path.toFile().setExecutable(path.getParent().endsWith("bin"));
                }
            }
            return new Distribution(home);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path resolve(String path) {
        return home.resolve(path);
    }

    @Override
    public void close() {
        deleteTree(home);
    }

    static void deleteTree(Path root) {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
