package io.ferrymq.behaviour.network;

import io.ferrymq.faults.CommandCode;
import io.ferrymq.faults.FaultyProxy;
import java.util.concurrent.CompletableFuture;

/** The two halves of an exchange that a cut can take away. The client cannot tell them apart. */
enum Loss {
    REQUEST,
    REPLY;

    CompletableFuture<Void> plan(FaultyProxy proxy, CommandCode command) {
        return this == REQUEST ? proxy.cutBefore(command) : proxy.cutBeforeReplyTo(command);
    }
}
