package io.ferrymq.server;

import io.ferrymq.broker.ServedLink;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.server.port.Commons;
import java.util.HashMap;
import java.util.Map;

/**
 * One connection's feeds, by the numbers that its client gave them. A command for one that is not open does nothing.
 * Owned by the event loop.
 */
final class ServedFeeds {
    private final ServedLink served;
    private final Peer peer;
    private final Registry.Account account;
    private final Map<Integer, ServedFeed> byNumber = new HashMap<>();
    private long selectorCharacters;
    private long lastDeliveryId;

    ServedFeeds(ServedLink served, Peer peer, Registry.Account account) {
        this.served = served;
        this.peer = peer;
        this.account = account;
    }

    void open(Command.OpenFeed open) throws BrokerException, ProtocolException {
        if (byNumber.containsKey(open.feed())) {
            throw new ProtocolException("the number of an open feed for a new one");
        }
        Commons.checkRoom(byNumber.size(), "consumers");
        int characters = open.request().selector().length();
        Commons.checkSelectors(selectorCharacters + characters);
        byNumber.put(open.feed(), new ServedFeed(open, served, peer, account, () -> ++lastDeliveryId));
        selectorCharacters += characters;
    }

    void close(Command.CloseFeed close) throws BrokerException {
        ServedFeed feed = byNumber.remove(close.feed());
        if (feed != null) {
            selectorCharacters -= feed.selectorCharacters;
            feed.close();
        }
    }

    void credit(Command.Credit credit) {
        ServedFeed feed = byNumber.get(credit.feed());
        if (feed != null) {
            feed.credit(credit.takenThrough(), credit.window());
        }
    }

    void recall(Command.Recall recall) throws BrokerException {
        ServedFeed feed = byNumber.get(recall.feed());
        if (feed != null) {
            feed.recall(recall.takenThrough());
        }
    }

    void fetch(long request, Command.Fetch fetch) throws BrokerException, ProtocolException {
        ServedFeed feed = byNumber.get(fetch.feed());
        if (feed == null) {
            peer.reply(request);
        } else {
            feed.fetch(request);
        }
    }

    void schedulePushes() {
        byNumber.values().forEach(ServedFeed::schedulePush);
    }
}
