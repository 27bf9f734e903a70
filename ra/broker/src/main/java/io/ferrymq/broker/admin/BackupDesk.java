package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.backup.BackupWriter;
import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.store.Snapshot;
import io.ferrymq.store.SnapshotLostException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one backup that may be under way. The monitor guards which that is; it may be taken within a turn, and is never
 * held during a read.
 */
final class BackupDesk {
    private static final long PATIENCE_MILLIS = 120_000;

    /** An entry that is removed ahead of the backup takes 24 bytes, so those get a quarter of what the index may. */
    private static final int INDEX_BYTES_FOR_A_REMOVED_ENTRY = 100;

    private static final String WHAT = "back up the broker";

    private static final class Backup {
        final Object owner;
        final Audit audit;
        final BackupWriter writer;
        final AtomicLong bytesSent = new AtomicLong();
        volatile long lastUsedAt;

        Backup(Object owner, Audit audit, BackupWriter writer) {
            this.owner = owner;
            this.audit = audit;
            this.writer = writer;
        }
    }

    private final Workings broker;
    private final Turns turns;
    private final Alarm alarm;
    private @Nullable Backup current;

    BackupDesk(Workings broker) {
        this.broker = broker;
        turns = broker.turns();
        alarm = turns.newAlarm(this::endIfAbandoned);
    }

    /** Returns its size. A turn sees no step half-done, which makes it one moment. */
    long begin(Object owner, Audit audit, Permissions permissions) throws BrokerException {
        return audit.unlessRefused(WHAT, () -> {
            permissions.check(Right.ADMINISTER, Permissions.WHOLE_BROKER);
            byte[] users = readUsers();
            return turns.query(() -> open(owner, audit, users));
        });
    }

    byte[] read(Object owner) throws BrokerException {
        Backup backup = current();
        if (backup == null || !backup.owner.equals(owner)) {
            throw new BrokerException(
                    BrokerException.Reason.ROLLED_BACK,
                    "This connection has no backup under way. One ends when its connection is lost, or after "
                            + PATIENCE_MILLIS / 1000 + " seconds without a request. Begin again.");
        }
        try {
            backup.lastUsedAt = turns.now();
            byte[] bytes = backup.writer.next();
            backup.bytesSent.addAndGet(bytes.length);
            return bytes;
        } catch (SnapshotLostException e) {
            end(backup, String.valueOf(e.getMessage()));
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "The broker gave the backup up, because " + e.getMessage()
                            + ". Try again at a quieter time, or over a faster link.");
        } catch (IOException e) {
            // Stopping the broker ends the backup before it closes the files, and that is no failure of the store.
            throw end(backup, e.toString())
                    ? turns.fail(e)
                    : new BrokerException(BrokerException.Reason.UNAVAILABLE, "The backup has ended.", e);
        }
    }

    void endIf(Predicate<Object> isOwner, String reason) {
        Backup backup = current();
        if (backup != null && isOwner.test(backup.owner)) {
            end(backup, reason);
        }
    }

    private synchronized long open(Object owner, Audit audit, byte[] users) throws BrokerException, IOException {
        if (current != null) {
            throw new BrokerException(
                    BrokerException.Reason.IN_USE,
                    "Another backup is under way, from " + Text.oneLine(current.audit.from(), 200)
                            + ". Wait for it to end.");
        }
        Snapshot snapshot = broker.store()
                .snapshot(broker.ledger().lastKey(), broker.capacity().limitBytes() / INDEX_BYTES_FOR_A_REMOVED_ENTRY);
        current = new Backup(owner, audit, new BackupWriter(snapshot, turns.now(), users));
        current.lastUsedAt = turns.now();
        alarm.ringBy(current.lastUsedAt + PATIENCE_MILLIS);
        return current.writer.size();
    }

    /** Returns false if it had ended already. */
    private boolean end(Backup backup, String reason) {
        synchronized (this) {
            if (!backup.equals(current)) {
                return false;
            }
            backup.writer.close();
            current = null;
        }
        long size = backup.writer.size();
        backup.audit.write(
                WHAT,
                backup.bytesSent.get() == size
                        ? "done, with " + size + " bytes"
                        : "stopped after " + backup.bytesSent + " of " + size + " bytes, because " + reason);
        return true;
    }

    private void endIfAbandoned() {
        Backup backup = current();
        if (backup == null) {
            return;
        }
        long deadline = backup.lastUsedAt + PATIENCE_MILLIS;
        if (deadline > turns.now()) {
            alarm.ringBy(deadline);
        } else {
            turns.afterwards(() -> end(backup, "nobody read it"));
        }
    }

    private synchronized @Nullable Backup current() {
        return current;
    }

    /** Without its users, a restored broker would be open to all. */
    private byte[] readUsers() throws BrokerException {
        Path file = broker.users().path();
        try {
            return Files.notExists(file) && !broker.users().areRequired() ? new byte[0] : Files.readAllBytes(file);
        } catch (IOException e) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The broker cannot read its users file, which a backup needs: " + e,
                    e);
        }
    }
}
