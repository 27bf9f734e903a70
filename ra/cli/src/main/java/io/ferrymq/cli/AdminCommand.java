package io.ferrymq.cli;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.Listing;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A thin view of the broker's {@link Administration}. */
abstract class AdminCommand extends ClientCommand {
    /** One call for a page of a list. */
    interface Pages<T> {
        Listing<T> at(Window window) throws BrokerException;
    }

    abstract void run(Administration broker) throws BrokerException;

    @Override
    void run(Channel channel) throws BrokerException {
        run(Administration.of(channel.link()));
    }

    /** Returns the rows of all pages. A row that is added meanwhile pushes another onto the next page too. */
    static <T> List<T> all(Pages<T> pages, String text, Function<T, Object> identity) throws BrokerException {
        Map<Object, T> rows = new LinkedHashMap<>();
        for (Window window = new Window(text, 0, Administration.MOST_PER_PAGE); ; window = window.next()) {
            Listing<T> page = pages.at(window);
            page.rows().forEach(row -> rows.put(identity.apply(row), row));
            if (window.next().offset() >= page.total()) {
                return List.copyOf(rows.values());
            }
        }
    }

    /** Returns the sentence for an empty list, which may be empty only because the user is not shown the rest. */
    final String none(String things, String text) {
        String user = connector.loggedInAs();
        return "There are no " + things + (text.isEmpty() ? "" : " with " + Text.quote(text))
                + (user.isEmpty() ? "" : " that the user " + Text.quote(user) + " may observe") + ".";
    }
}
