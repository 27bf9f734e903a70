package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.Staged;

/** A message that was staged on one line, and that is gone if that line is. */
record RemoteStaged(Line line, long id) implements Staged {}
