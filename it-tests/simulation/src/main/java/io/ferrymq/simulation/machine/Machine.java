package io.ferrymq.simulation.machine;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.BrokerSettings;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.policy.Policies;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import io.ferrymq.store.DamageException;
import io.ferrymq.store.Room;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.SnapshotLostException;
import io.ferrymq.store.log.LogStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A computer that runs one broker's process after another on the same disk. */
public final class Machine {
    public static final int IDEMPOTENCY_WINDOW_MILLIS = 1500;

    private static final Users NO_USERS = new Users(new UserFile(Path.of("no-such-directory", "users.properties")));

    /**
     * What a restart kept.
     *
     * @param steps how many of the store's steps since the start before
     * @param clean whether the broker can know that nothing was delivered without a trace
     */
    public record Survival(int steps, boolean clean) {}

    public final Clock clock = new Clock();
    public final History history = new History();
    public final Threads threads;
    public final Space space;
    public final int segmentBytes;

    private final Dice dice;
    private final Trace trace;
    private final Hazards hazards;
    private final Directory directory = new Directory();
    private final TornFiles tornFiles = new TornFiles(directory);
    private final SimulatedDisk disk;
    private final Settings settings;

    /** How late the store's background thread may be. */
    private final int upkeepLagMillis;

    private @Nullable WatchedStore store;
    private @Nullable Broker broker;
    private Policies policies = Policies.NONE;
    private @Nullable Backup backup;
    private boolean failed;
    private int confirmableSteps;
    private boolean clean = true;
    private boolean killedSincePowerCut;
    private boolean damaged;
    private boolean foundDamage;
    private boolean spaceIsOwed;

    public Machine(Dice dice, Trace trace) {
        this.dice = dice;
        this.trace = trace;
        segmentBytes = dice.among(2048, 4096, 4096, 8192);
        upkeepLagMillis = dice.among(0, 0, 20, 300);
        settings = Settings.NONE
                .with(BrokerSettings.MEMORY_BUDGET, Integer.toString(dice.among(0, 3000, 1 << 20)))
                .with(BrokerSettings.IDEMPOTENCY_WINDOW, Integer.toString(IDEMPOTENCY_WINDOW_MILLIS));
        hazards = new Hazards(dice, trace);
        threads = new Threads(dice, trace, hazards);
        space = new Space(dice, trace, directory, segmentBytes);
        disk = new SimulatedDisk(dice, trace, hazards, directory, space, new DiskObserver());
    }

    public Broker broker() {
        return requireNonNull(broker);
    }

    /** Starts the broker, as often as faults make that necessary. Returns null if it rightly refuses damaged data. */
    public @Nullable Survival start() {
        for (int attempt = 0; ; attempt++) {
            try {
                startOnce();
                Survival survival = new Survival(history.restart(trace), clean);
                clean = true;
                return survival;
            } catch (IOException | BrokerException e) {
                explain(e, Invariant.THE_BROKER_STARTS);
                if (foundDamage) {
                    return null;
                }
                trace.noteIf(attempt > 0 && hazards.hasCrashed(), Event.CRASHED_AGAIN_IN_RECOVERY);
                endProcess();
            }
        }
    }

    /** Tells whether the process has crashed, or its broker is known to have stopped. */
    public boolean isDown() {
        return failed || hazards.hasCrashed();
    }

    /** Tells whether the broker has a reason to stop, which it may not have acted on yet. */
    public boolean hasHadAFault() {
        return isDown() || hazards.hasFailed();
    }

    public boolean hasFoundDamage() {
        return foundDamage;
    }

    /** Checks that the broker had a reason to stop. */
    public void noteFailure(Exception failure) {
        trace.noteIf(!isDown(), Event.STOPPED_BY_A_FAILURE);
        explain(failure, Invariant.ONLY_A_FAULT_STOPS_THE_BROKER);
    }

    /** They hold from the next start or reload. */
    public void setPolicies(Policies laidDown) {
        policies = laidDown;
    }

    public boolean isBackingUp() {
        return backup != null;
    }

    /** Begins a backup, or reads on in the one that is under way. */
    public void backUpABit() {
        Backup running = backup;
        try {
            if (running == null) {
                backup = new Backup(requireNonNull(store), history, trace);
                return;
            }
            for (int left = dice.among(1, 10, 100); left > 0 && backup != null; left--) {
                backup = running.advance() ? running : null;
            }
        } catch (SnapshotLostException e) {
            backup = null;
            trace.note(Event.BACKUP_GIVEN_UP);
            Invariant.A_BACKUP_IS_ONE_STATE.check(space.hasBeenLimited(), () -> "it is given up, though there is room");
        } catch (IOException e) {
            noteFailure(e);
        }
    }

    public void crash() {
        hazards.crash();
    }

    public void stop() {
        try {
            broker().close();
        } catch (IOException e) {
            noteFailure(e);
        }
        // A broker that fails as it closes tells its listeners in the background.
        clock.advance(1);
        trace.noteIf(!isDown(), Event.STOPPED_CLEANLY);
    }

    /** Ends the process, however it stopped, and sometimes cuts the power too. */
    public void endProcess() {
        threads.rethrow();
        if (store != null) {
            store.syncedSteps();
        }
        clean &= !hasHadAFault();
        clock.forgetTasks();
        threads.forgetUpkeep();
        if (dice.oneIn(hazards.hasCrashed() ? 2 : 4)) {
            trace.note(Event.POWER_CUT);
            trace.noteIf(killedSincePowerCut, Event.POWER_CUT_AFTER_A_KILL);
            killedSincePowerCut = false;
            directory.losePower(dice, trace);
        } else if (hazards.hasCrashed()) {
            trace.note(Event.KILLED);
            killedSincePowerCut = true;
        }
        if (dice.oneIn(4) && !damaged) {
            trace.note(Event.INSPECTED);
            Checkup.run(directory);
        }
        tornFiles.checkAndDelete();
        if (spaceIsOwed) {
            spaceIsOwed = false;
            space.free();
        }
        clock.advance(dice.among(0, 10, 1000));
    }

    public void ceaseFaults() {
        hazards.cease();
        space.free();
    }

    /** Flips one bit of one file, as a failing disk may at any time. */
    public void damageAFile() {
        damaged = true;
        directory.flipABit(dice, trace);
    }

    /** Checks that a broker with no messages keeps to five segments, beside their indexes and the manifest. */
    public void checkEmptyDisk() {
        tornFiles.checkAndDelete();
        List<String> names = directory.names();
        long bytes = names.stream()
                .filter(name -> !name.equals("manifest"))
                .filter(name -> !(name.endsWith(".index") && names.contains(name.replace(".index", ".log"))))
                .mapToLong(directory::sizeOf)
                .sum();
        // One large message may have stretched a segment.
        long most = 4L * segmentBytes + Math.max(segmentBytes, directory.largest(".log"));
        Invariant.DRAINING_GIVES_THE_DISK_BACK.check(bytes <= most, () -> names + " take " + bytes + " bytes");
    }

    public boolean isSynced(int step) {
        int synced = requireNonNull(store).syncedSteps();
        Invariant.A_FAILED_WRITE_CONFIRMS_NOTHING.check(
                synced <= confirmableSteps, () -> "step " + synced + " is called durable");
        return step <= synced;
    }

    /** Returns what the store has told the broker about room, oldest first. The caller takes what it has used. */
    public Queue<Room> roomAnswers() {
        return requireNonNull(store).roomAnswers;
    }

    /** Is called between the steps of a run. */
    public void look() {
        threads.rethrow();
        if (isSynced(history.steps())) {
            space.noteAllSynced();
        }
    }

    private void startOnce() throws IOException, BrokerException {
        hazards.newProcess();
        store = null;
        backup = null;
        failed = false;
        confirmableSteps = Integer.MAX_VALUE;
        WatchedStore opened = new WatchedStore(
                LogStore.open(disk, new StoreScheduler(), segmentBytes), history, threads, space, trace);
        history.recover(opened);
        broker = Broker.start(opened, new BrokerScheduler(), settings, NO_USERS, () -> policies, Cluster.NONE);
        broker.onFailure(failure -> threads.guard(() -> noteFailure(failure)));
        store = opened;
        tornFiles.noteNewOnes();
        hazards.phase = Hazards.Phase.SERVING;
        trace.note(Event.STARTED);
    }

    private void explain(Exception failure, Invariant otherwise) {
        failed = true;
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof DamageException && damaged) {
            trace.note(Event.DAMAGE_REFUSED);
            foundDamage = true;
            return;
        }
        if (!(cause instanceof DiskFault fault)) {
            throw otherwise.broken(cause.toString(), failure);
        }
        if (fault.kind == DiskFault.Kind.NO_SPACE) {
            throw Invariant.A_FULL_DISK_ONLY_REFUSES_PRODUCERS.broken("the broker stopped", failure);
        }
        if (fault.kind == DiskFault.Kind.NO_SPACE_AT_ALL) {
            trace.note(Event.STOPPED_WITH_ITS_RESERVE_TAKEN);
            spaceIsOwed = true;
        }
    }

    private class BrokerScheduler implements Scheduler {
        @Override
        public long now() {
            return clock.now();
        }

        @Override
        public void schedule(Runnable task, long delayMillis) {
            clock.schedule(task, delayMillis);
        }
    }

    private final class StoreScheduler extends BrokerScheduler {
        @Override
        public void schedule(Runnable task, long delayMillis) {
            if (delayMillis > 0) {
                clock.schedule(() -> threads.runAsUpkeep(task), delayMillis);
            } else {
                threads.addUpkeep(task);
                clock.schedule(threads::runUpkeep, dice.between(0, upkeepLagMillis));
            }
        }
    }

    private final class DiskObserver implements SimulatedDisk.Observer {
        @Override
        public void duringRead() {
            threads.duringRead();
        }

        @Override
        public void duringWrite(boolean ofABatch) {
            // The broker has nothing left to write, so this is the reclaimer's.
            trace.noteIf(ofABatch && store != null && store.syncedSteps() == history.steps(), Event.SURVIVORS_COPIED);
            threads.duringWrite();
        }

        @Override
        public void logFailed() {
            if (store != null) {
                confirmableSteps = Math.min(confirmableSteps, store.syncedSteps());
            }
        }
    }
}
