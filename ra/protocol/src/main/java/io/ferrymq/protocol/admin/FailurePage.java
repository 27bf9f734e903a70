package io.ferrymq.protocol.admin;

import io.ferrymq.protocol.link.Page.Bookmark;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Like a {@link MessagePage}, with the messages grouped. {@link FailureGroup#merge} joins the pages. */
public record FailurePage(
        List<FailureGroup> groups,
        long examined,
        @MayBeAbsent @Nullable Bookmark next) {}
