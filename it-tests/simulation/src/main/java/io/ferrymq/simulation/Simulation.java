package io.ferrymq.simulation;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.simulation.forwarding.Voyage;
import io.ferrymq.simulation.keys.KeyLoad;
import io.ferrymq.simulation.load.Load;
import io.ferrymq.simulation.load.Workload;
import io.ferrymq.simulation.load.World;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.policy.PolicyLoad;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** One seed's run: a load with faults, and then a drain without them. */
final class Simulation {
    /** Held here, because the logging system forgets a logger's level once nobody refers to it. */
    private static final Logger FERRYS_LOG = Logger.getLogger("io.ferrymq");

    private static final int SEEDS_FOR_ONE_WITH_POLICIES = 7;
    private static final int SEEDS_FOR_ONE_WITH_KEYS = 11;
    private static final int SEEDS_FOR_ONE_WITH_A_BRIDGE = 4;
    private static final int IDLE_MILLIS = 60_000;
    private static final int MOST_MINUTES_FOR_A_SEED = 1;

    static {
        FERRYS_LOG.setLevel(Level.OFF);
    }

    private final World world;
    private final Dice dice;
    private final Machine machine;
    private final Workload load;
    private final boolean othersFillTheDisk;

    private Simulation(long seed, Trace trace) {
        world = World.create(seed, trace);
        dice = world.dice();
        machine = world.machine();
        load = loadOf(seed, world);
        othersFillTheDisk = dice.oneIn(3);
    }

    /** Throws an {@link AssertionError} that names the seed if an invariant is broken, or if the run never ends. */
    static void run(long seed, Trace trace) {
        FutureTask<Void> run = new FutureTask<>(() -> runHere(seed, trace), null);
        Thread thread = new Thread(run, "seed-" + seed);
        thread.setDaemon(true);
        thread.start();
        try {
            run.get(MOST_MINUTES_FOR_A_SEED, TimeUnit.MINUTES);
        } catch (ExecutionException e) {
            throw failure(seed, requireNonNull(e.getCause()));
        } catch (TimeoutException e) {
            AssertionError stuck = new AssertionError("It never ends.");
            stuck.setStackTrace(thread.getStackTrace());
            throw failure(seed, stuck);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static Workload loadOf(long seed, World world) {
        if (seed % SEEDS_FOR_ONE_WITH_POLICIES == 0) {
            return new PolicyLoad(world);
        }
        return seed % SEEDS_FOR_ONE_WITH_KEYS == 0 ? new KeyLoad(world) : new Load(world);
    }

    private static void runHere(long seed, Trace trace) {
        new Simulation(seed, trace).run();
        if (seed % SEEDS_FOR_ONE_WITH_A_BRIDGE == 0) {
            new Voyage(seed, trace).run();
        }
    }

    private static AssertionError failure(long seed, Throwable cause) {
        return new AssertionError(
                "Seed " + seed + " fails. " + cause.getMessage() + "\nTo repeat it, with a trace: " + Simulator.COMMAND
                        + " " + seed,
                cause);
    }

    private void run() {
        start();
        for (int left = dice.between(100, 700); left > 0; left--) {
            step();
            machine.look();
            if (machine.isDown()) {
                attempt(load::awaitAll);
                restart();
            }
        }
        machine.ceaseFaults();
        // A failure may not have come to light yet.
        machine.clock.advance(1000);
        if (machine.isDown() || dice.oneIn(2)) {
            machine.crash();
            restart();
        }
        while (machine.isBackingUp() && !machine.isDown()) {
            machine.backUpABit();
        }
        if (dice.oneIn(8)) {
            stop();
            machine.endProcess();
            machine.damageAFile();
            start();
        }
        drain();
    }

    private void step() {
        int roll = dice.below(1000);
        if (roll < 830) {
            attempt(load::act);
        } else if (roll < 850) {
            machine.backUpABit();
        } else if (roll < 900) {
            machine.threads.runUpkeep();
        } else if (roll < 910) {
            machine.clock.runDueTask();
        } else if (roll < 985) {
            machine.clock.advance(dice.among(1, 5, 30, 150, 600));
        } else if (roll < 988) {
            machine.crash();
        } else if (roll < 990) {
            stop();
            restart();
        } else if (roll < 995 && othersFillTheDisk) {
            machine.space.fill(dice.among(0, 0, dice.below(6 * machine.segmentBytes)), dice.oneIn(2));
        } else {
            machine.space.free();
        }
    }

    private void stop() {
        load.expectStop();
        machine.stop();
    }

    private void restart() {
        machine.endProcess();
        start();
    }

    private void start() {
        for (Machine.Survival survival = machine.start(); survival != null; survival = machine.start()) {
            world.model().restart(survival);
            world.branches().restart();
            attempt(load::connect);
            if (!machine.isDown() || machine.hasFoundDamage()) {
                return;
            }
            machine.endProcess();
        }
    }

    private void drain() {
        if (!machine.hasFoundDamage()) {
            attempt(load::drain);
            machine.clock.advance(IDLE_MILLIS);
            machine.look();
        }
        if (machine.hasFoundDamage()) {
            return;
        }
        List<Entry> left = machine.history.liveEntries().stream()
                .filter(entry -> !(entry instanceof Entry.Queue
                        || entry instanceof Entry.Subscription
                        || entry instanceof Entry.Created
                        || entry instanceof Entry.Running
                        || entry instanceof Entry.Crash))
                .toList();
        Invariant.DRAINING_GIVES_THE_DISK_BACK.check(left.isEmpty(), () -> "the store still holds " + left);
        machine.checkEmptyDisk();
        if (!machine.space.isTiny()) {
            attempt(() -> Load.sendAgain(world));
        }
    }

    private void attempt(Quietly.Call call) {
        try {
            call.run();
        } catch (BrokerException e) {
            machine.noteFailure(e);
        }
    }
}
