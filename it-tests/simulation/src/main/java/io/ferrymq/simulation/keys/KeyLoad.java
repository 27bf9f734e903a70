package io.ferrymq.simulation.keys;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.simulation.load.Manager;
import io.ferrymq.simulation.load.Workload;
import io.ferrymq.simulation.load.World;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.model.Model;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One client that sends under a few keys, again and again: staged or not, in one phase or two. */
public final class KeyLoad implements Workload {
    private static final List<Address> QUEUES = List.of(Address.queue("orders"), Address.queue("invoices"));

    /** @param originals those of its duplicates, which must be synced too when it is confirmed */
    private record Request(Model.Taken taken, List<Operation> originals) {}

    private final World world;
    private final Dice dice;
    private final Machine machine;
    private final Register register;
    private final int keys;
    private final List<Request> unconfirmed = new ArrayList<>();
    private final List<Feed> feeds = new ArrayList<>();
    private @Nullable Link link;
    private int lastNumber;

    public KeyLoad(World world) {
        this.world = world;
        dice = world.dice();
        machine = world.machine();
        register = new Register(world);
        keys = dice.among(2, 10, 40);
    }

    @Override
    public void connect() throws BrokerException {
        register.restart();
        unconfirmed.clear();
        feeds.clear();
        link = machine.broker().connect(Credentials.NONE, () -> {});
        for (Address queue : QUEUES) {
            FeedRequest request =
                    new FeedRequest(queue, "", SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE, Ordering.PARALLEL, false);
            feeds.add(link().openFeed(request, () -> {}));
        }
    }

    @Override
    public void act() throws BrokerException {
        int roll = dice.below(100);
        if (roll < 45) {
            sendAUnit();
        } else if (roll < 53 && !register.branches().isEmpty()) {
            finish(dice.pick(register.branches()), !dice.oneIn(3));
        } else if (roll < 85) {
            receive(dice.pick(feeds));
        } else {
            awaitAll();
        }
    }

    /** The latest first, so that a duplicate cannot lean on its original's own wait. */
    @Override
    public void awaitAll() throws BrokerException {
        while (!unconfirmed.isEmpty()) {
            Request request = unconfirmed.remove(unconfirmed.size() - 1);
            request.taken().confirmation().await();
            request.originals().forEach(this::checkSynced);
            checkSynced(request.taken().operation());
        }
    }

    @Override
    public void drain() throws BrokerException {
        for (BranchId branch : register.branches()) {
            finish(branch, true);
        }
        awaitAll();
        for (Feed feed : feeds) {
            while (receive(feed)) {
                machine.threads.runUpkeep();
            }
        }
        awaitAll();
        register.checkDrained();
    }

    private void sendAUnit() throws BrokerException {
        List<Send> sends = new ArrayList<>();
        List<Staged> staged = new ArrayList<>();
        List<EncodedMessage> direct = new ArrayList<>();
        UnitOfWork unit = new UnitOfWork(staged, direct, List.of());
        try {
            for (int left = dice.among(1, 1, 2, 4); left > 0; left--) {
                Send send = newSend();
                sends.add(send);
                if (direct.isEmpty() && dice.oneIn(4)) {
                    staged.add(link().stage(send.encode()));
                } else {
                    direct.add(send.encode());
                }
            }
            if (dice.oneIn(8) || !end(unit, register.judge(sends))) {
                perform(() -> link().rollback(unit), List.of(), done -> {});
            }
        } catch (BrokerException e) {
            if (e.reason() != BrokerException.Reason.LIMIT || !machine.space.isLimited()) {
                throw e;
            }
            perform(() -> link().rollback(unit), List.of(), done -> {});
        }
    }

    /** Returns false if the broker has rightly refused a key. */
    private boolean end(UnitOfWork unit, Register.Verdict verdict) throws BrokerException {
        List<Send> originals = verdict.originals();
        try {
            if (dice.oneIn(6)) {
                BranchId branch = Manager.branchNumbered(++lastNumber);
                perform(
                        () -> link().prepare(branch, unit),
                        verdict.repeated(),
                        done -> register.prepare(branch, originals, done));
            } else {
                perform(() -> link().commit(unit), verdict.repeated(), done -> register.commit(originals, done));
            }
        } catch (BrokerException e) {
            if (e.reason() != BrokerException.Reason.KEY_REUSED || !verdict.refused()) {
                throw e;
            }
            world.trace().note(Event.KEY_REFUSED);
            return false;
        }
        Invariant.A_KEY_MAKES_ONE_COPY.check(!verdict.refused(), () -> "a key is taken with other content");
        world.trace().noteIf(!verdict.repeated().isEmpty(), Event.DUPLICATE_DROPPED);
        return true;
    }

    private Send newSend() {
        Send.Key key = new Send.Key(dice.pick(QUEUES), "key " + dice.below(keys));
        return new Send(new UUID(0, ++lastNumber), key, dice.oneIn(12) ? 1 : 100, !dice.oneIn(5));
    }

    private void finish(BranchId branch, boolean commit) throws BrokerException {
        perform(() -> link().finish(branch, commit), List.of(), done -> register.finish(branch, commit, done));
    }

    private boolean receive(Feed feed) throws BrokerException {
        Delivery delivery = feed.fetch();
        if (delivery == null) {
            return false;
        }
        UUID id = delivery.message().envelope().id();
        checkSynced(register.senderOf(id));
        perform(() -> link().acknowledge(delivery.receipt(), false), List.of(), done -> register.consume(id, done));
        return true;
    }

    private void perform(Model.Call call, List<Operation> originals, Consumer<Operation> effect)
            throws BrokerException {
        unconfirmed.add(new Request(world.model().perform(call, effect), originals));
    }

    private void checkSynced(Operation operation) {
        if (!operation.isConfirmed()) {
            world.model().confirm(operation);
        }
    }

    private Link link() {
        return requireNonNull(link);
    }
}
