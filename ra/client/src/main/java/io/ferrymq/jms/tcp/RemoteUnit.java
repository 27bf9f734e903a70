package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.wire.Ref;
import io.ferrymq.protocol.wire.WireUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A unit of work, with its receipts and staged messages as this kind of link made them. */
record RemoteUnit(List<RemoteStaged> staged, List<EncodedMessage> sends, List<RemoteReceipt> receipts) {

    static RemoteUnit of(UnitOfWork unit) {
        return new RemoteUnit(
                unit.staged().stream().map(RemoteStaged.class::cast).toList(),
                unit.sends(),
                unit.receipts().stream().map(RemoteReceipt.class::cast).toList());
    }

    /** Returns the lines that it draws on; a joined XA branch may have several. */
    Set<Line> lines() {
        Set<Line> lines = new HashSet<>();
        staged.forEach(message -> lines.add(message.line()));
        receipts.forEach(receipt -> lines.add(receipt.line));
        return lines;
    }

    Set<RemoteFeed> feeds() {
        return receipts.stream().map(receipt -> receipt.feed).collect(Collectors.toSet());
    }

    /** Returns what the line must roll back. */
    RemoteUnit partOn(Line line) {
        return new RemoteUnit(
                staged.stream().filter(message -> message.line() == line).toList(),
                List.of(),
                receipts.stream().filter(receipt -> receipt.line == line).toList());
    }

    WireUnit toWire() {
        return new WireUnit(
                staged.stream()
                        .map(message -> new Ref(message.line().welcome.token(), message.id()))
                        .toList(),
                sends,
                receipts.stream()
                        .map(receipt -> new Ref(receipt.line.welcome.token(), receipt.id))
                        .toList(),
                receipts.isEmpty() ? "" : receipts.get(0).failure,
                receipts.isEmpty() ? Receipt.NOT_EXCUSED : receipts.get(0).excuseMillis);
    }
}
