package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Progress;
import io.ferrymq.cli.terminal.Table;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.admin.MessagePage;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Page.Bookmark;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows messages, and leaves them where they are. */
@Command(
        name = "browse",
        description = {
            "Shows messages without taking them.",
            "It lists a page of them in delivery order, or with --id shows each in full. Messages that are with a"
                    + " consumer are not shown."
        },
        footer = {
            "  ferry browse orders",
            "  ferry browse orders --selector \"region = 'north'\" --limit 100",
            "  ferry browse DLQ.orders --id ID",
            "  ferry browse DLQ.orders --id ID --body > order.xml"
        })
@SuppressWarnings("NullAway.Init")
final class Browse extends ClientCommand {
    private static final int PAGE = 20;
    private static final int PREVIEW_BYTES = 1024;

    /** The bookmark is for {@code --after}, and null at the end. */
    record Page(List<MessageInfo> messages, @Nullable String next) {}

    @Mixin
    private Target target;

    @Mixin
    private Filter filter;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Converters.PageSize.class,
            description = "How many to list, up to " + Administration.MOST_PER_PAGE + ". Default: " + PAGE)
    private int limit = PAGE;

    @Option(
            names = "--after",
            paramLabel = "BOOKMARK",
            converter = Converters.Place.class,
            description = "Carry on where the page before ended.")
    private Bookmark after = Bookmark.FRONT;

    @Option(names = "--body", description = "With one --id, write only that message's body, byte for byte.")
    private boolean bodyOnly;

    @Override
    void checkOptions() {
        if (bodyOnly && (filter.ids().size() != 1 || format.isJson())) {
            throw CommandFailure.mistake("--body needs exactly one --id, and no --json.");
        }
    }

    @Override
    void run(Channel channel) throws BrokerException {
        Administration broker = Administration.of(channel.link());
        BacklogInfo backlog = target.find(broker);
        if (filter.ids().isEmpty()) {
            list(search(broker, backlog, limit, PREVIEW_BYTES), backlog);
            return;
        }
        List<MessageInfo> found = search(broker, backlog, filter.ids().size(), Administration.MOST_PREVIEW_BYTES)
                .messages();
        if (format.isJson()) {
            format.print(new Page(found, null), "");
        } else if (bodyOnly && !found.isEmpty()) {
            Bodies.write(wholeMessage(channel.link(), backlog, found.get(0).id()), terminal());
        } else {
            found.forEach(this::show);
        }
        out().flush();
        checkAllFound(found, backlog);
    }

    private Page search(Administration broker, BacklogInfo backlog, int wanted, int previewBytes)
            throws BrokerException {
        Selection selection = filter.of(backlog.id());
        List<MessageInfo> found = new ArrayList<>();
        Bookmark next = after;
        try (Progress progress = new Progress(terminal())) {
            for (long examined = 0; next != null && found.size() < wanted; ) {
                MessagePage page = broker.browse(selection, next, wanted - found.size(), previewBytes);
                found.addAll(page.messages());
                next = page.next();
                examined += page.examined();
                progress.report("Searched", examined, backlog.depth());
            }
        }
        return new Page(found, next == null ? null : Converters.Place.textOf(next));
    }

    private void list(Page page, BacklogInfo backlog) {
        if (format.isJson()) {
            format.print(page, "");
            return;
        }
        Table<MessageInfo> table = new Table<MessageInfo>()
                .text("ID", MessageInfo::id)
                .text("SENT", message -> Units.moment(message.timestamp()))
                .number("SIZE", message -> Units.bytes(message.body().size()))
                .text("TYPE", message -> Units.word(message.body().type()))
                .text("BODY", message -> Table.shortened(message.body().text()));
        if (backlog.holdsDeadLetters()) {
            table.text("FAILURE", message -> Table.shortened(message.property(DeadLetters.FAILURE)));
        }
        String inFlight = backlog.inFlight() == 0 ? "" : " It has " + backlog.inFlight() + " in flight.";
        format.print(page.messages(), table, "No such message waits in the " + backlog.id() + "." + inFlight);
        if (page.next() != null) {
            format.hint("For the next page, add --after " + page.next());
        }
    }

    private void show(MessageInfo message) {
        MessageInfo.Preview body = message.body();
        Facts facts = new Facts()
                .add("ID", message.id())
                .add("Sent to", message.destination())
                .add("Sent at", Units.moment(message.timestamp()))
                .add("Expires at", Units.moment(message.expiration()))
                .add("Due at", Units.moment(message.dueAt()))
                .add("Persistent", message.persistent())
                .add("Priority", message.priority())
                .add("Next delivery", message.deliveryCount())
                .add("Reply to", message.replyTo())
                .add("Correlation ID", message.correlationId())
                .add("Type", message.type());
        for (MessageInfo.Property property : message.properties()) {
            facts.add("Property", property.name() + " (" + property.type() + ") = " + property.value());
        }
        facts.add("Body", Units.word(body.type()) + ", " + Units.bytes(body.size()))
                .print(out());
        // Indented, so that no body can pass for a header.
        body.text().lines().forEach(line -> out().line("    " + line));
        if (!body.complete()) {
            format.hint("That is only the start of the body. --body writes all of it.");
        }
    }

    /** Reads as a {@code QueueBrowser} does, since the administration gives no more than the start of a body. */
    private static EncodedMessage wholeMessage(Link link, BacklogInfo backlog, String id) throws BrokerException {
        Bookmark next = backlog.id().kind() == BacklogId.Kind.QUEUE ? Bookmark.FRONT : null;
        while (next != null) {
            var page = link.browse(backlog.source(), "JMSMessageID = '" + id + "'", next);
            if (!page.sightings().isEmpty()) {
                return page.sightings().get(0).message();
            }
            next = page.next();
        }
        throw new CommandFailure(
                Exit.FAILED, "--body can write only a message that is ready for delivery in a queue. Leave it out.");
    }

    private void checkAllFound(List<MessageInfo> found, BacklogInfo backlog) {
        List<String> missing = new ArrayList<>(filter.ids());
        missing.removeAll(found.stream().map(MessageInfo::id).toList());
        if (!missing.isEmpty()) {
            throw new CommandFailure(
                    Exit.NOT_FOUND,
                    "No message " + Text.quote(String.join(", ", missing)) + " waits in the " + backlog.id()
                            + ". It may be with a consumer.");
        }
    }
}
