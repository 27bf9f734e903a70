package io.ferrymq.server.console;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.Page.Bookmark;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.server.http.Request;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the administration interface's arguments from a request's query. Each has the name of a record's component. */
record Query(Request request) {
    private static final Setting<BacklogId.Kind> KIND = choice("kind", BacklogId.Kind.QUEUE);
    private static final Setting<BacklogQuery.Scope> SCOPE = choice("scope", BacklogQuery.Scope.ALL);
    private static final Setting<BacklogQuery.Order> ORDER = choice("order", BacklogQuery.Order.NAME);
    private static final Setting<Integer> OFFSET = Setting.number("offset", 0, 0, 1_000_000_000);
    private static final Setting<Integer> LIMIT = Setting.number("limit", 50, 1, Administration.MOST_PER_PAGE);
    private static final Setting<Integer> PREVIEW_BYTES =
            Setting.number("previewBytes", 200, 0, Administration.MOST_PREVIEW_BYTES);
    private static final Setting<Integer> PRIORITY =
            Setting.number("priority", Bookmark.FRONT.priority(), 0, Envelope.HIGHEST_PRIORITY);
    private static final Setting<Long> KEY =
            new Setting<>("key", Bookmark.FRONT.key(), "a whole number", Long::valueOf);

    BacklogId backlog() {
        return new BacklogId(request.parameter(KIND), request.parameter("name"), request.parameter("clientId"));
    }

    BacklogQuery backlogs() {
        return new BacklogQuery(
                request.parameter(SCOPE), request.parameter("topic"), request.parameter(ORDER), window());
    }

    Window window() {
        return new Window(request.parameter("text"), request.parameter(OFFSET), limit());
    }

    Selection selection() {
        String id = request.parameter("id");
        return new Selection(
                backlog(),
                request.parameter("selector"),
                id.isEmpty() ? List.of() : List.of(id),
                request.parameter("exception"));
    }

    Bookmark after() {
        return new Bookmark(request.parameter(PRIORITY), request.parameter(KEY));
    }

    int limit() {
        return request.parameter(LIMIT);
    }

    int previewBytes() {
        return request.parameter(PREVIEW_BYTES);
    }

    private static <E extends Enum<E>> Setting<E> choice(String name, E byDefault) {
        return Setting.choice(
                name,
                byDefault,
                Stream.of(byDefault.getDeclaringClass().getEnumConstants())
                        .collect(Collectors.toMap(Enum::name, constant -> constant)));
    }
}
