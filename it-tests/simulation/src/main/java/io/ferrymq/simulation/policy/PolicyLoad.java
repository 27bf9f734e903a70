package io.ferrymq.simulation.policy;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.policy.Policies;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.simulation.load.Manager;
import io.ferrymq.simulation.load.Workload;
import io.ferrymq.simulation.load.World;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.model.Model;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client, whose transactions send to and receive from every {@link Place}, in one phase or two. */
public final class PolicyLoad implements Workload {
    /** @param place where its messages were sent */
    private record Tap(Place place, boolean isExit, Feed feed) {}

    private record Unit(List<EncodedMessage> sends, List<Receipt> receipts, List<Accounts.Copy> received) {
        Unit() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }

        UnitOfWork work() {
            return new UnitOfWork(List.of(), sends, receipts);
        }

        long sendsTo(Place place) {
            return sends.stream()
                    .filter(send -> send.envelope().destination().equals(place.address))
                    .count();
        }
    }

    private final World world;
    private final Dice dice;
    private final Machine machine;
    private final int limit;
    private final Accounts accounts;
    private final Map<BranchId, Unit> prepared = new LinkedHashMap<>();
    private final List<Model.Taken> unconfirmed = new ArrayList<>();
    private final List<Tap> taps = new ArrayList<>();
    private Unit unit = new Unit();
    private @Nullable Link link;
    private int lastNumber;

    public PolicyLoad(World world) {
        this.world = world;
        dice = world.dice();
        machine = world.machine();
        limit = dice.among(1, 3, 8);
        accounts = new Accounts(world.trace(), limit);
        machine.setPolicies(Place.policies(limit));
    }

    @Override
    public void connect() throws BrokerException {
        unit = new Unit();
        unconfirmed.clear();
        taps.clear();
        link = machine.broker().connect(Credentials.NONE, () -> {});
        for (Place place : Place.values()) {
            taps.add(new Tap(place, false, link().openFeed(place.request(), () -> {})));
            if (place.exit != null) {
                FeedRequest request = Place.request(Address.queue(place.exit), SubscriptionTerms.PLAIN);
                taps.add(new Tap(place, true, link().openFeed(request, () -> {})));
            }
        }
    }

    @Override
    public void act() throws BrokerException {
        int roll = dice.below(100);
        if (roll < 30) {
            unit.sends().add(newMessage());
        } else if (roll < 62) {
            receive(dice.pick(taps));
        } else if (roll < 76) {
            commit();
        } else if (roll < 81) {
            rollBack();
        } else if (roll < 85) {
            prepare();
        } else if (roll < 90 && !prepared.isEmpty()) {
            finish(dice.pick(List.copyOf(prepared.keySet())), !dice.oneIn(3));
        } else {
            awaitAll();
            checkLimitOf(dice.oneIn(2) ? Place.RING : Place.SPILLING);
        }
    }

    @Override
    public void awaitAll() throws BrokerException {
        for (Model.Taken request : unconfirmed) {
            request.confirmation().await();
            world.model().confirm(request.operation());
        }
        unconfirmed.clear();
    }

    @Override
    public void drain() throws BrokerException {
        rollBack();
        for (BranchId branch : List.copyOf(prepared.keySet())) {
            finish(branch, true);
        }
        // On a small disk, messages can be moved only as draining makes room.
        for (boolean found = true; found; ) {
            found = false;
            awaitAll();
            machine.clock.advance(Duration.ofMinutes(2).toMillis());
            for (Tap tap : taps) {
                while (receive(tap)) {
                    found = true;
                    commit();
                    machine.threads.runUpkeep();
                }
            }
        }
        if (machine.space.isTiny()) {
            dropWhatCannotBeMoved();
        }
        accounts.checkDrained(machine.space.isTiny(), machine.clock.now());
    }

    /** Does what an operator must, when the disk has no room for good. */
    private void dropWhatCannotBeMoved() throws BrokerException {
        machine.setPolicies(Policies.in(Map.of("queue.#.whenFull", "dropOldest", "topic.#.whenFull", "dropOldest")));
        Administration.of(link()).reloadPolicies();
    }

    private EncodedMessage newMessage() {
        long now = machine.clock.now();
        Place place = dice.pick(Place.values());
        Envelope envelope = new Envelope(
                new UUID(0, ++lastNumber),
                1,
                place.address,
                true,
                dice.among(4, 4, 4, 9),
                now,
                place.keepsExpired() && dice.oneIn(2) ? now + dice.between(1, 1000) : 0,
                dice.oneIn(8) ? now + dice.between(1, 1000) : now);
        Map<String, Object> properties = dice.oneIn(3) ? Map.of("JMSXGroupID", "group") : Map.of();
        return EncodedMessage.encode(
                envelope, Labels.NONE, properties, BodyType.BYTES, ByteBuffer.wrap(dice.bytes(dice.below(300))));
    }

    private boolean receive(Tap tap) throws BrokerException {
        Delivery delivery = tap.feed().fetch();
        if (delivery == null) {
            return false;
        }
        Accounts.Copy copy = accounts.judge(tap.place(), tap.isExit(), delivery.message(), machine.clock.now());
        Invariant.NOTHING_COMMITTED_REPEATS.check(
                !unit.received().contains(copy)
                        && prepared.values().stream()
                                .noneMatch(branch -> branch.received().contains(copy)),
                () -> copy + " comes while a transaction has it");
        unit.receipts().add(delivery.receipt());
        unit.received().add(copy);
        return true;
    }

    private void commit() throws BrokerException {
        Unit ending = unit;
        end(() -> link().commit(ending.work()), done -> accounts.commit(ending.sends(), ending.received(), done));
    }

    private void prepare() throws BrokerException {
        Unit ending = unit;
        BranchId branch = Manager.branchNumbered(++lastNumber);
        end(() -> link().prepare(branch, ending.work()), done -> {
            prepared.put(branch, ending);
            done.ifLost(() -> prepared.remove(branch));
        });
    }

    /** A refusal here ends the run, as any unexplained failure does. */
    private void finish(BranchId branch, boolean commit) throws BrokerException {
        perform(() -> link().finish(branch, commit), done -> {
            Unit ended = requireNonNull(prepared.remove(branch));
            done.ifLost(() -> prepared.put(branch, ended));
            if (commit) {
                accounts.commit(ended.sends(), ended.received(), done);
            }
        });
    }

    private void rollBack() throws BrokerException {
        Unit ending = unit;
        unit = new Unit();
        perform(() -> link().rollback(ending.work()), done -> {});
    }

    private void end(Model.Call call, Consumer<Operation> effect) throws BrokerException {
        long growth = unit.sendsTo(Place.CAPPED)
                - unit.received().stream()
                        .filter(copy -> copy.place() == Place.CAPPED)
                        .count();
        long promised = prepared.values().stream()
                .mapToLong(branch -> branch.sendsTo(Place.CAPPED))
                .sum();
        boolean overfills = growth > 0 && accounts.depthOf(Place.CAPPED) + promised + growth > limit;
        try {
            perform(call, effect);
            unit = new Unit();
            Invariant.POLICIES_HOLD.check(!overfills, () -> "a full queue takes " + growth + " more");
        } catch (BrokerException e) {
            if (e.reason() != BrokerException.Reason.LIMIT) {
                throw e;
            }
            world.trace().note(overfills ? Event.REFUSED_BY_POLICY : Event.REFUSED_FOR_ROOM);
            Invariant.POLICIES_HOLD.check(overfills || machine.space.isLimited(), () -> "there is room, but: " + e);
            rollBack();
        }
    }

    private void perform(Model.Call call, Consumer<Operation> effect) throws BrokerException {
        unconfirmed.add(world.model().perform(call, effect));
    }

    private void checkLimitOf(Place queue) throws BrokerException {
        int waiting = link().browse(queue.address, "", Page.Bookmark.FRONT)
                .sightings()
                .size();
        Invariant.POLICIES_HOLD.check(waiting <= limit, () -> waiting + " messages wait in " + queue);
    }

    private Link link() {
        return requireNonNull(link);
    }
}
