package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.policy.Policies;
import io.ferrymq.broker.policy.PolicySource;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.SettingException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads the policies again for an operator. The monitor keeps an older reading from replacing a newer one. */
final class Reloads {
    private static final String WHAT = "reload the policies";

    private final Workings broker;

    Reloads(Workings broker) {
        this.broker = broker;
    }

    synchronized List<PolicyLine> reload(Permissions permissions, Audit audit) throws BrokerException {
        return audit.unlessRefused(WHAT, () -> {
            permissions.check(Right.ADMINISTER, Permissions.WHOLE_BROKER);
            Policies policies = read();
            List<PolicyLine> before =
                    broker.turns().query(broker.inventory()::policies).lines();
            broker.turns().run(() -> broker.inventory().setPolicies(policies)).await();
            List<PolicyLine> after = policies.lines();
            audit.write(
                    WHAT,
                    after.equals(before)
                            ? "nothing to do"
                            : "done. New: " + without(after, before) + ". Gone: " + without(before, after));
            return after;
        });
    }

    private Policies read() throws BrokerException {
        PolicySource source = broker.policies();
        if (source == null) {
            throw new BrokerException(
                    BrokerException.Reason.ROLLED_BACK,
                    "The broker has no file of policies. Start it with one, as its config setting.");
        }
        try {
            return source.read();
        } catch (SettingException e) {
            throw new BrokerException(
                    BrokerException.Reason.ROLLED_BACK, e.getMessage() + " The policies stay as they were.", e);
        }
    }

    private static Set<PolicyLine> without(List<PolicyLine> lines, List<PolicyLine> others) {
        Set<PolicyLine> rest = new LinkedHashSet<>(lines);
        others.forEach(rest::remove);
        return rest;
    }
}
