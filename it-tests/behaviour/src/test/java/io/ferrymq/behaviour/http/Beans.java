package io.ferrymq.behaviour.http;

import static java.util.Objects.requireNonNull;

import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.admin.AdministeredLink;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Does what the adapter does for beans that have one attempt for each message. */
final class Beans {
    private Beans() {}

    /** Fails on the queue's first messages. */
    static void fail(String url, String queue, String failure, int count) throws BrokerException {
        try (Link link = open(url)) {
            Feed feed = consume(link, queue);
            for (int i = 0; i < count; i++) {
                Receipt receipt = requireNonNull(feed.fetch()).receipt();
                receipt.noteFailure(failure);
                link.rollback(UnitOfWork.receiving(List.of(receipt))).await();
            }
        }
    }

    /** Connects an idle bean that has handled some messages. */
    static Link report(String url, String bean, String queue, int handled) throws BrokerException {
        Link link = open(url);
        consume(link, queue);
        ((AdministeredLink) link)
                .reportBean(new BeanReport(bean, BeanReport.State.RUNNING, 0, 16, handled, 0, 1, 2, "", 0));
        // A report awaits no reply, but the broker has it once a later call returns.
        link.checkDestination(Address.queue(queue));
        return link;
    }

    private static Link open(String url) throws BrokerException {
        return Links.open(BrokerUrl.parse(url), Credentials.NONE, new CompletableFuture<>());
    }

    private static Feed consume(Link link, String queue) throws BrokerException {
        RetryPolicy once = new RetryPolicy(1, 0, 0);
        return link.openFeed(
                new FeedRequest(Address.queue(queue), "", SubscriptionTerms.PLAIN, once, Ordering.SEQUENTIAL, false),
                () -> {});
    }
}
