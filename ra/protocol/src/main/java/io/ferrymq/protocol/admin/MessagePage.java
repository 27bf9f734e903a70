package io.ferrymq.protocol.admin;

import io.ferrymq.protocol.link.Page.Bookmark;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The selected messages in a stretch of a backlog.
 *
 * @param examined how many messages the stretch has, selected or not
 * @param next where the following page starts, or null at the end
 */
public record MessagePage(
        List<MessageInfo> messages,
        long examined,
        @MayBeAbsent @Nullable Bookmark next) {}
