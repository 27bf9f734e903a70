package io.ferrymq.broker.admin;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Figures;
import io.ferrymq.broker.backlog.Place;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.transaction.Transfer;
import io.ferrymq.broker.transaction.Transfers;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Progress;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The work of one job: a walk through a backlog, a {@link Stretch} at a time. It reads and selects between turns, and
 * then changes in one turn those messages that are still waiting, which makes each change atomic. Owned by its
 * {@link OpenJob}.
 */
final class Treatment {
    /** What is to become of one message. It is purged unless there is a transfer. */
    private record Intent(Place place, @Nullable Transfer transfer) {}

    private record Outset(Backlog backlog, Figures figures, long highestKey) {}

    private final Workings broker;
    private final Job job;
    private final Filter filter;
    private final Outset outset;
    private @Nullable Place place = Place.FRONT;
    private long examined;
    private long changed;
    private long skipped;
    private String skipReason = "";

    Treatment(Workings broker, Job job, Permissions permissions) throws BrokerException {
        this.broker = broker;
        this.job = job;
        outset = broker.turns().query(() -> {
            Backlog backlog = broker.find(job.selection().backlog(), permissions, Right.ADMINISTER);
            return new Outset(backlog, backlog.figures(), broker.ledger().lastKey());
        });
        filter = new Filter(job.selection());
        Paging.check("The most messages to change", job.limit(), 1, Job.NO_LIMIT);
        checkAllowed(permissions);
    }

    Progress progress(long id) {
        long total = Math.max((long) outset.figures.ready() + outset.figures.delayed(), examined);
        return new Progress(id, total, examined, changed, skipped, skipReason, place == null);
    }

    void step(Permissions permissions) throws BrokerException {

        checkAllowed(permissions);
        boolean reads = job.action() != Job.Action.PURGE || !filter.selectsAll();
        Stretch stretch = Stretch.after(requireNonNull(place), broker, outset.backlog, outset.highestKey, reads);
        Origins origins = new Origins(broker, permissions);
        List<Intent> intents = new ArrayList<>();
        int seen = 0;
        while (seen < stretch.messages().size() && changed + intents.size() < job.limit()) {
            Stretch.Waiting waiting = stretch.messages().get(seen++);
            Intent intent = reads ? consider(waiting, origins) : new Intent(waiting.place(), null);
            if (intent != null) {
                intents.add(intent);
            }
        }
        examined += seen;
        if (!intents.isEmpty()) {
            carryOut(intents);
        }
        place = changed == job.limit() ? null : stretch.placeAfter(seen);
    }

    private void checkAllowed(Permissions permissions) throws BrokerException {
        Address source = outset.backlog.identity().source();
        permissions.check(Right.ADMINISTER, source);
        if (job.action() == Job.Action.MOVE) {
            Address target = Address.queue(job.target());
            broker.checkTarget(target, permissions);
            if (target.equals(source)) {
                throw Names.invalid("The messages are in the " + job.selection().backlog() + " already.");
            }
        }
    }

    private @Nullable Intent consider(Stretch.Waiting waiting, Origins origins) throws BrokerException {
        EncodedMessage message = waiting.readIf(filter, broker);
        if (message == null) {
            return null;
        }
        Transfer transfer = null;
        if (job.action() == Job.Action.MOVE) {
            boolean mayHaveBeenSeen =
                    waiting.deliveryCount() > 1 || outset.backlog.identity().holdsDeadLetters();
            transfer = new Transfer(
                    waiting.message(),
                    mayHaveBeenSeen ? message.markedAsSeen() : message,
                    new Transfer.Target(Address.queue(job.target()), null));
        } else if (job.action() == Job.Action.REDRIVE) {
            try {
                transfer = origins.wayBack(waiting.message(), message);
            } catch (Origins.NoWayBack e) {
                skip(message.envelope().messageId() + ": " + e.getMessage());
                return null;
            }
        }
        return new Intent(waiting.place(), transfer);
    }

    /** Counts what it has changed even if it then throws a refusal of the rest. */
    private void carryOut(List<Intent> intents) throws BrokerException {
        Transfers.Result result = broker.turns().queryDurably(() -> changeThoseStillWaiting(intents));
        changed += result.count();
        if (result.refusal() != null) {
            throw result.refusal();
        }
    }

    private Transfers.Result changeThoseStillWaiting(List<Intent> intents) throws BrokerException, IOException {
        List<Transfer> transfers = new ArrayList<>();
        int purged = 0;
        for (Intent intent : intents) {
            QueuedMessage message = outset.backlog.isDeleted() ? null : outset.backlog.waitingAt(intent.place);
            if (message == null) {
                continue;
            }
            if (intent.transfer == null) {
                outset.backlog.remove(message);
                purged++;
                continue;
            }
            Backlog subscription = intent.transfer.target().subscription();
            if (subscription != null && subscription.isDeleted()) {
                skip("The " + subscription.identity().id() + " has just ended.");
            } else {
                transfers.add(new Transfer(message, intent.transfer.replacement(), intent.transfer.target()));
            }
        }
        return transfers.isEmpty()
                ? new Transfers.Result(purged, null)
                : broker.transfers().carryOut(transfers);
    }

    private void skip(String reason) {
        if (skipped++ == 0) {
            skipReason = reason;
        }
    }
}
