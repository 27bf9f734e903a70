package io.ferrymq.demo;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * All that the demo keeps. The messages and the database must agree, so they share one folder, to be kept or deleted as
 * a whole. The lock lasts as long as the process.
 */
record DataFolder(Path root, FileLock lock) {
    static DataFolder lock(Path folder) throws CannotStartException {
        Path root = folder.toAbsolutePath().normalize();
        String advice = " Choose another folder with -Ddemo.data=FOLDER";
        try {
            Files.createDirectories(root);
            FileLock lock =
                    FileChannel.open(root.resolve("demo.lock"), CREATE, WRITE).tryLock();
            if (lock == null) {
                throw new CannotStartException("Another demo is using " + root + "." + advice);
            }
            return new DataFolder(root, lock);
        } catch (IOException e) {
            throw new CannotStartException("Cannot write to " + root + " (" + e + ")." + advice);
        }
    }

    Path broker() {
        return root.resolve("broker");
    }

    Database database() {
        return new Database(root.resolve("database/samples"));
    }

    Path server() {
        return root.resolve("payara");
    }

    Path log() {
        return root.resolve("server.log");
    }
}
