package io.ferrymq.server;

import static io.ferrymq.broker.embedded.BridgeProvider.PREFIX;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.embedded.Extension;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.Listing;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import java.io.Closeable;
import java.lang.System.Logger.Level;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Warns of each subscription that a bridge pushed from, and that the broker's file no longer has a route for. Deleting
 * it could lose messages, so that is left to the operator. This is no part of the bridges, since the last may be gone.
 */
public final class RemovedRoutes implements Extension {
    @Override
    public List<Setting<?>> settings() {
        return List.of();
    }

    @Override
    public void start(Broker broker, Settings settings, Consumer<Closeable> opened) {
        if (!settings.get(BrokerUrl.CONFIG).isEmpty()) {
            Quietly.run(
                    () -> find(broker.administer(Permissions.OPEN, "the start")).forEach(RemovedRoutes::warn));
        }
    }

    private static Set<BacklogId> find(Administration broker) throws BrokerException {
        Set<BacklogId> found = new LinkedHashSet<>();
        Window window = new Window(PREFIX, 0, Administration.MOST_PER_PAGE);
        Listing<BacklogInfo> page;
        do {
            page = broker.backlogs(
                    new BacklogQuery(BacklogQuery.Scope.SUBSCRIPTIONS, "", BacklogQuery.Order.NAME, window));
            page.rows().stream()
                    .filter(RemovedRoutes::isOfAPush)
                    .map(BacklogInfo::id)
                    .forEach(found::add);
            window = window.next();
        } while (window.offset() < page.total());
        for (RouteInfo route : broker.bridges()) {
            BacklogInfo backlog = route.backlog();
            if (backlog != null) {
                found.remove(backlog.id());
            }
        }
        return found;
    }

    /** A pull's client ID names its broker too. Only what a route could be called passes, so the command is safe to run. */
    private static boolean isOfAPush(BacklogInfo subscription) {
        BacklogId id = subscription.id();
        return id.kind() == BacklogId.Kind.DURABLE_SUBSCRIPTION
                && id.name().matches(Pattern.quote(PREFIX) + "[a-z0-9_-]+")
                && id.clientId().equals(subscription.source().name())
                && !id.clientId().contains("'");
    }

    private static void warn(BacklogId subscription) {
        System.getLogger(RemovedRoutes.class.getName())
                .log(
                        Level.WARNING,
                        () -> Text.visible("No bridge forwards the " + subscription + " any more, and it keeps every"
                                + " message of its topic. Put its route back, or delete it with: ferry delete "
                                + subscription.name() + " --clientId '" + subscription.clientId() + "'"));
    }
}
