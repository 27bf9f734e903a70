package io.ferrymq.broker.admin;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Place;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.FailureGroup;
import io.ferrymq.protocol.admin.FailurePage;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.admin.MessagePage;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page.Bookmark;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One look at a backlog's messages, which leaves them as they are. */
record Browsing(Workings broker, Backlog backlog, Filter filter) {
    MessagePage messages(Bookmark after, int limit, int previewBytes) throws BrokerException {
        Paging.check("A page's limit", limit, 1, Administration.MOST_PER_PAGE);
        Paging.check("A preview's size", previewBytes, 0, Administration.MOST_PREVIEW_BYTES);
        Stretch stretch = stretchAfter(after);
        List<MessageInfo> found = new ArrayList<>();
        int examined = 0;
        while (examined < stretch.messages().size() && found.size() < limit) {
            Stretch.Waiting waiting = stretch.messages().get(examined++);
            EncodedMessage message = waiting.readIf(filter, broker);
            if (message != null) {
                long dueAt = waiting.notBefore() > broker.turns().now() ? waiting.notBefore() : 0;
                found.add(MessageInfo.of(message, waiting.deliveryCount(), dueAt, previewBytes));
            }
        }
        return new MessagePage(found, examined, bookmarkOf(stretch.placeAfter(examined)));
    }

    FailurePage failures(Bookmark after) throws BrokerException {
        Stretch stretch = stretchAfter(after);
        List<FailureGroup> letters = new ArrayList<>();
        for (Stretch.Waiting waiting : stretch.messages()) {
            EncodedMessage message = waiting.readIf(filter, broker);
            String failure = message == null ? null : Filter.failureOf(message);
            if (message != null && failure != null) {
                Envelope sent = message.envelope();
                letters.add(new FailureGroup(
                        Filter.exceptionIn(failure), 1, sent.timestamp(), sent.timestamp(), sent.messageId(), failure));
            }
        }
        int examined = stretch.messages().size();
        return new FailurePage(
                FailureGroup.merge(List.of(), letters), examined, bookmarkOf(stretch.placeAfter(examined)));
    }

    private Stretch stretchAfter(Bookmark after) throws BrokerException {
        return Stretch.after(Place.of(after), broker, backlog, Long.MAX_VALUE, true);
    }

    private static @Nullable Bookmark bookmarkOf(@Nullable Place place) {
        return place == null ? null : place.bookmark();
    }
}
