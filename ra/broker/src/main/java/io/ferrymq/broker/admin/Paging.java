package io.ferrymq.broker.admin;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.Listing;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Filters and cuts lists as a {@link Window} asks. */
final class Paging {
    private final Window window;
    private final String text;

    Paging(Window window) throws BrokerException {
        check("A page's offset", window.offset(), 0, Integer.MAX_VALUE);
        check("A page's limit", window.limit(), 1, Administration.MOST_PER_PAGE);
        this.window = window;
        text = window.text().strip().toLowerCase(Locale.ROOT);
    }

    static void check(String what, long value, long least, long most) throws BrokerException {
        if (value < least || value > most) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    what + " is " + value + ". It must be from " + least + " to " + most + ".");
        }
    }

    boolean matches(String... names) {
        return text.isEmpty()
                || Stream.of(names)
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(text));
    }

    <T> Listing<T> cut(List<T> all) {
        return new Listing<>(
                all.stream().skip(window.offset()).limit(window.limit()).toList(), all.size());
    }
}
