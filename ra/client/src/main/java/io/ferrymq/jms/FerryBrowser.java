package io.ferrymq.jms;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.protocol.link.Page;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Looks through a queue. Owned by its session's thread. */
final class FerryBrowser implements QueueBrowser {
    private final FerrySession session;
    private final Host host;
    private final Queue queue;
    private final String selector;
    private volatile boolean closed;

    FerryBrowser(FerrySession session, Host host, Queue queue, @Nullable String selector) throws JMSException {
        this.session = session;
        this.host = host;
        this.queue = queue;
        this.selector = requireNonNullElse(selector, "");
        // Refuses a wrong queue or selector now, and reads nothing.
        browse(Page.Bookmark.END);
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return queue;
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return selector.isEmpty() ? null : selector;
    }

    @Override
    public Enumeration<Message> getEnumeration() throws JMSException {
        checkOpen();
        return new Walk();
    }

    @Override
    public void close() {
        closed = true;
    }

    private Page browse(Page.Bookmark after) throws JMSException {
        return Errors.checked(() -> host.channel().link().browse(Destinations.addressOf(queue), selector, after));
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Errors.illegalState("The browser is closed.");
        }
    }

    @SuppressWarnings("JdkObsolete") // The standard asks for an Enumeration.
    private final class Walk implements Enumeration<Message> {
        private Iterator<Page.Sighting> sightings = Collections.emptyIterator();
        private Page.@Nullable Bookmark nextPage = Page.Bookmark.FRONT;

        @Override
        public boolean hasMoreElements() {
            while (!sightings.hasNext() && nextPage != null && !closed && !session.isClosed()) {
                Page.Bookmark after = nextPage;
                Page page = Errors.unchecked(() -> browse(after));
                sightings = page.sightings().iterator();
                nextPage = page.next();
            }
            return sightings.hasNext();
        }

        @Override
        public Message nextElement() {
            if (!hasMoreElements()) {
                throw new NoSuchElementException("The browser has reached the end of the queue.");
            }
            Page.Sighting sighting = sightings.next();
            return Messages.received(
                    sighting.message(), sighting.count(), host.channel().objectPolicy(), null);
        }
    }
}
