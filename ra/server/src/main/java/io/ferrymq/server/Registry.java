package io.ferrymq.server;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.wire.Ref;
import io.ferrymq.protocol.wire.WireUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Finds what the {@link Ref}s of a unit of work stand for, on any of a listener's connections. Thread-safe. */
final class Registry {

    /** What one connection has been delivered and has staged. Another connection's loop may settle any of it. */
    static final class Account {
        /** Random, so that it is never reused after a restart, and so that no other client can guess it. */
        final long token = UUID.randomUUID().getLeastSignificantBits();

        final Map<Long, Receipt> receipts = new ConcurrentHashMap<>();
        final Map<Long, Staged> staged = new ConcurrentHashMap<>();
        /** Why the latest messages could not be staged, so that a commit can say so. The monitor guards it. */
        private final Map<Long, BrokerException> refusals = new LinkedHashMap<>();

        synchronized void noteRefusal(long id, BrokerException cause) {
            refusals.put(id, cause);
            if (refusals.size() > MOST_REFUSALS) {
                refusals.remove(refusals.keySet().iterator().next());
            }
        }

        private synchronized void checkNotRefused(long id) throws BrokerException {
            BrokerException refusal = refusals.get(id);
            if (refusal != null) {
                throw refusal;
            }
        }
    }

    private static final int MOST_REFUSALS = 256;
    private static final Account NONE = new Account();

    private final Map<Long, Account> byToken = new ConcurrentHashMap<>();

    Account open() {
        Account account = new Account();
        byToken.put(account.token, account);
        return account;
    }

    void close(Account account) {
        byToken.remove(account.token);
    }

    /** Returns all of the unit, or refuses. */
    UnitOfWork resolve(WireUnit wire) throws BrokerException {
        UnitOfWork unit = resolveWhatIsLeft(wire);
        if (unit.staged().size() < wire.staged().size()
                || unit.receipts().size() < wire.receipts().size()) {
            for (Ref ref : wire.staged()) {
                accountOf(ref).checkNotRefused(ref.id());
            }
            throw new BrokerException(
                    BrokerException.Reason.ROLLED_BACK, "Part of the work was refused, or lost with its connection.");
        }
        return unit;
    }

    UnitOfWork resolveWhatIsLeft(WireUnit wire) {
        UnitOfWork unit = new UnitOfWork(
                find(wire.staged(), account -> account.staged),
                wire.sends(),
                find(wire.receipts(), account -> account.receipts));
        if (!wire.failure().isEmpty()) {
            unit.receipts().forEach(receipt -> receipt.noteFailure(wire.failure()));
        }
        if (wire.excuseMillis() >= 0) {
            unit.receipts().forEach(receipt -> receipt.excuse(wire.excuseMillis()));
        }
        return unit;
    }

    /** Forgets a unit that the broker has taken over. */
    void forget(WireUnit wire) {
        wire.staged().forEach(ref -> accountOf(ref).staged.remove(ref.id()));
        wire.receipts().forEach(ref -> accountOf(ref).receipts.remove(ref.id()));
    }

    private <T> List<T> find(List<Ref> refs, Function<Account, Map<Long, T>> kind) {
        List<T> found = new ArrayList<>(refs.size());
        for (Ref ref : refs) {
            T held = kind.apply(accountOf(ref)).get(ref.id());
            if (held != null) {
                found.add(held);
            }
        }
        return found;
    }

    private Account accountOf(Ref ref) {
        return byToken.getOrDefault(ref.connection(), NONE);
    }
}
