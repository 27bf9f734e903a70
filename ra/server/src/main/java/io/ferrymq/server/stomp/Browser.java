package io.ferrymq.server.stomp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.message.Address;
import org.jspecify.annotations.Nullable;

/** Shows the client a queue's messages, a page at a time, without taking them. An empty message marks the end. */
final class Browser implements Source {
    static final String END = "end";

    private final Client client;
    private final MessageFrames frames;
    private final Subscription.Terms terms;
    private final Address queue;
    private final String selector;
    /** Null at the end. */
    private Page.@Nullable Bookmark next = Page.Bookmark.FRONT;

    private boolean started;
    private boolean pageScheduled;

    Browser(Client client, MessageFrames frames, Subscription.Terms terms, Address queue, String selector)
            throws BrokerException {
        this.client = client;
        this.frames = frames;
        this.terms = terms;
        this.queue = queue;
        this.selector = selector;
        // So that a missing permission or a wrong selector refuses the SUBSCRIBE itself.
        client.link().browse(queue, selector, Page.Bookmark.END);
    }

    @Override
    public void start() {
        started = true;
        wake();
    }

    @Override
    public void wake() {
        if (started && next != null && !pageScheduled) {
            pageScheduled = true;
            Tasks.afterOthers(client.channel(), this::sendPage);
        }
    }

    @Override
    public void stop() {
        next = null;
    }

    @Override
    public void close() {
        stop();
    }

    private void sendPage() throws BrokerException {
        pageScheduled = false;
        if (next == null || !client.outlet().isKeepingUp()) {
            return;
        }
        Page page = client.link().browse(queue, selector, next);
        if (!page.sightings().stream()
                .allMatch(one -> client.outlet().hasRoomFor(one.message().size()))) {
            return;
        }
        for (Page.Sighting sighting : page.sightings()) {
            frames.send(begin(), sighting.message().envelope(), sighting.message(), sighting.count());
        }
        next = page.next();
        if (next == null) {
            frames.sendEmpty(begin().with(Headers.BROWSER, END), queue);
        }
        wake();
    }

    /** A client may acknowledge what it browses, to no effect. */
    private Head begin() {
        Head head = frames.begin(terms.id());
        if (terms.mode() != Subscription.Mode.AUTO) {
            frames.numberForAck(head, terms.key());
        }
        return head;
    }
}
