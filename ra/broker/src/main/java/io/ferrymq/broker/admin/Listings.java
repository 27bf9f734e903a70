package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Figures;
import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.transaction.BranchSummary;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.ConnectionInfo;
import io.ferrymq.protocol.admin.Listing;
import io.ferrymq.protocol.admin.TopicInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.forwarding.BatchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what a broker has. It only copies figures within turns, and filters and sorts between them. Thread-safe. */
final class Listings {
    private static final int MOST_NAMED_DESTINATIONS = 10;

    /** A backlog at one moment. */
    private record Row(
            Backlog backlog,
            BacklogId id,
            Figures figures,
            @Nullable QueuedMessage earliest) {
        static Row of(Backlog backlog) {
            return new Row(backlog, backlog.identity().id(), backlog.figures(), backlog.earliest());
        }

        String sourceName() {
            return backlog.identity().source().name();
        }
    }

    private static final Comparator<Backlog> BY_NAME = Comparator.<Backlog, String>comparing(
                    backlog -> backlog.identity().source().name())
            .thenComparing(backlog -> backlog.identity().id().name())
            .thenComparing(backlog -> backlog.identity().id().clientId());

    private final Workings broker;
    private final Ages ages;

    Listings(Workings broker) {
        this.broker = broker;
        ages = new Ages(broker);
    }

    Listing<BacklogInfo> backlogs(BacklogQuery query, Permissions permissions) throws BrokerException {
        Paging paging = new Paging(query.window());
        List<Backlog> matching = visibleBacklogs(permissions)
                .filter(backlog -> matches(backlog.identity(), query, paging))
                .sorted(BY_NAME)
                .toList();
        boolean onlyOccupied = query.scope() == BacklogQuery.Scope.DEAD_LETTER_QUEUES;
        if (onlyOccupied || query.order() != BacklogQuery.Order.NAME) {
            matching = broker.inSlices(matching, Row::of).stream()
                    .filter(row -> !onlyOccupied || row.figures.depth() > 0)
                    .sorted(Comparator.comparingDouble(row -> -weight(row, query.order())))
                    .map(Row::backlog)
                    .toList();
        }
        Listing<Backlog> page = paging.cut(matching);
        return new Listing<>(describe(page.rows()), page.total());
    }

    List<BacklogInfo> allBacklogs(Permissions permissions) throws BrokerException {
        return describe(visibleBacklogs(permissions).toList());
    }

    BacklogInfo backlog(BacklogId id, Permissions permissions) throws BrokerException {
        Backlog backlog = broker.turns().query(() -> broker.find(id, permissions, Right.OBSERVE));
        return describe(List.of(backlog)).get(0);
    }

    Listing<TopicInfo> topics(Window window, Permissions permissions) throws BrokerException {
        Paging paging = new Paging(window);
        Map<String, TopicInfo> topics = new TreeMap<>();
        for (Address created : broker.turns().query(broker.destinations()::created)) {
            if (created.isTopic() && permissions.allows(Right.OBSERVE, created)) {
                topics.put(created.name(), new TopicInfo(created.name(), true, 0, 0, 0));
            }
        }
        List<Backlog> subscriptions = visibleBacklogs(permissions)
                .filter(backlog -> backlog.identity().source().isTopic())
                .toList();
        for (Row row : broker.inSlices(subscriptions, Row::of)) {
            TopicInfo sum = topics.getOrDefault(row.sourceName(), new TopicInfo(row.sourceName(), false, 0, 0, 0));
            topics.put(
                    sum.name(),
                    new TopicInfo(
                            sum.name(),
                            sum.created(),
                            sum.subscriptions() + 1,
                            sum.consumers() + row.figures.consumers(),
                            sum.depth() + row.figures.depth()));
        }
        return paging.cut(topics.values().stream()
                .filter(topic -> paging.matches(topic.name()))
                .toList());
    }

    Listing<ConnectionInfo> connections(Window window) throws BrokerException {
        Paging paging = new Paging(window);
        return paging.cut(broker.inSlices(broker.allTenants(), Tenant::describe).stream()
                .filter(connection -> paging.matches(connection.user(), connection.address(), connection.clientId()))
                .toList());
    }

    List<BeanInfo> beans(Permissions permissions) throws BrokerException {
        return broker.beans().stream()
                .filter(bean -> permissions.allows(Right.OBSERVE, bean.source()))
                .map(Tenant.Bean::info)
                .sorted(Comparator.comparing(bean -> bean.report().name()))
                .toList();
    }

    Listing<BranchInfo> branches(Window window, Permissions permissions) throws BrokerException {
        Paging paging = new Paging(window);
        return paging.cut(broker.turns().query(broker.branches()::all).stream()
                .filter(branch -> scopeOf(branch).stream().allMatch(each -> permissions.allows(Right.OBSERVE, each)))
                .filter(branch -> paging.matches(branch.id().toString()))
                .sorted(Comparator.comparingLong(BranchSummary::since))
                .map(Listings::describe)
                .toList());
    }

    /** Returns what a right must cover for this branch. After a restart, one may have no messages left. */
    static List<Address> scopeOf(BranchSummary branch) {
        List<Address> destinations = branch.destinations();
        return destinations.isEmpty() ? List.of(Permissions.WHOLE_BROKER) : destinations;
    }

    private Stream<Backlog> visibleBacklogs(Permissions permissions) throws BrokerException {
        return broker.turns().query(broker.inventory()::backlogs).stream()
                .filter(backlog ->
                        permissions.allows(Right.OBSERVE, backlog.identity().source()));
    }

    private List<BacklogInfo> describe(List<Backlog> backlogs) throws BrokerException {
        record Sighting(Row row, String deadLetterQueue, long deadLetters) {}
        List<Sighting> sightings = broker.inSlices(backlogs, backlog -> {
            Identity identity = backlog.identity();
            String name = identity.hasDeadLetterQueue()
                    ? Names.deadLetterQueueOf(identity.name()).name()
                    : "";
            Backlog queue = broker.destinations().find(BacklogId.queue(name));
            return new Sighting(
                    Row.of(backlog), name, queue == null ? 0 : queue.figures().depth());
        });
        List<BacklogInfo> described = new ArrayList<>();
        for (Sighting sighting : sightings) {
            Row row = sighting.row;
            Identity identity = row.backlog.identity();
            described.add(new BacklogInfo(
                    row.id,
                    identity.source(),
                    Text.oneLine(identity.selectorText(), BacklogInfo.MOST_SELECTOR_CHARACTERS),
                    row.figures.paused(),
                    row.figures.consumers(),
                    row.figures.depth(),
                    row.figures.delayed(),
                    row.figures.inFlight(),
                    row.figures.bytes(),
                    ages.of(row.earliest),
                    row.figures.traffic(),
                    sighting.deadLetterQueue,
                    sighting.deadLetters));
        }
        return described;
    }

    private static boolean matches(Identity identity, BacklogQuery query, Paging paging) {
        Address source = identity.source();
        boolean inScope = switch (query.scope()) {
            case ALL -> true;
            case QUEUES -> !source.isTopic();
            case SUBSCRIPTIONS -> source.isTopic();
            case DEAD_LETTER_QUEUES -> identity.holdsDeadLetters();
        };
        return inScope
                && (query.topic().isEmpty()
                        || (source.isTopic() && source.name().equals(query.topic())))
                && paging.matches(
                        source.name(), identity.id().name(), identity.id().clientId());
    }

    /** Keys rise with time, so they give the order of age with no message read. */
    private static double weight(Row row, BacklogQuery.Order order) {
        return switch (order) {
            case NAME -> 0;
            case DEPTH -> (double) row.figures.depth();
            case BYTES -> (double) row.figures.bytes();
            case AGE -> row.earliest == null ? Double.NEGATIVE_INFINITY : (double) -row.earliest.key();
            case CONSUMERS -> row.figures.consumers();
            case IN_RATE -> row.figures.traffic().inPerSecond();
            case OUT_RATE -> row.figures.traffic().outPerSecond();
        };
    }

    private static BranchInfo describe(BranchSummary branch) {
        Entry.Involvement involvement = branch.involvement();
        Stream<String> bridge = Stream.ofNullable(BatchId.in(branch.id()))
                .map(batch -> "bridge " + batch.route().bridge());
        return new BranchInfo(
                branch.id().toString(),
                branch.state(),
                involvement.owner(),
                branch.since(),
                involvement.sends(),
                involvement.receipts(),
                Stream.concat(
                                branch.destinations().stream()
                                        .limit(MOST_NAMED_DESTINATIONS)
                                        .map(Address::toString),
                                bridge)
                        .toList());
    }
}
