package io.ferrymq.jms;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.protocol.link.Browser;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import java.util.Enumeration;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Looks through a queue. Owned by its session's thread. */
final class FerryBrowser implements QueueBrowser {
    private final FerrySession session;
    private final Host host;
    private final Queue queue;
    private final String selector;
    /** Opened with this object, so that a wrong queue or selector is refused at once. */
    private @Nullable Browser unused;

    private volatile boolean closed;

    FerryBrowser(FerrySession session, Host host, Queue queue, @Nullable String selector) throws JMSException {
        this.session = session;
        this.host = host;
        this.queue = queue;
        this.selector = requireNonNullElse(selector, "");
        unused = open();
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
        Browser browser = unused == null ? open() : unused;
        unused = null;
        return new Walk(browser);
    }

    @Override
    public void close() {
        closed = true;
    }

    private Browser open() throws JMSException {
        return Errors.checked(() -> host.channel().link().browse(Destinations.addressOf(queue), selector));
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Errors.illegalState("The browser is closed.");
        }
    }

    @SuppressWarnings("JdkObsolete") // The standard asks for an Enumeration.
    private final class Walk implements Enumeration<Message> {
        private final Browser browser;
        private Browser.@Nullable Sighting next;

        Walk(Browser browser) {
            this.browser = browser;
        }

        @Override
        public boolean hasMoreElements() {
            if (next == null && !closed && !session.isClosed()) {
                next = Errors.uncheckedOrNull(browser::next);
            }
            return next != null;
        }

        @Override
        public Message nextElement() {
            if (!hasMoreElements()) {
                throw new NoSuchElementException("The browser has reached the end of the queue.");
            }
            Browser.Sighting sighting = requireNonNull(next);
            next = null;
            return Messages.received(
                    sighting.message(), sighting.count(), host.channel().objectPolicy(), null);
        }
    }
}
