package io.ferrymq.cli;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.BrokerException;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that works over one connection to a broker. */
@SuppressWarnings("NullAway.Init")
abstract class ClientCommand extends FerryCommand {
    @Mixin
    Connector connector;

    @Mixin
    Format format;

    abstract void run(Channel channel) throws BrokerException, IOException;

    /** Refuses options that make no sense together, before anybody is asked for a password. */
    void checkOptions() {}

    @Override
    final Exit run() throws BrokerException, IOException {
        checkOptions();
        Channel channel = connector.open(terminal());
        try {
            run(channel);
            return Exit.DONE;
        } finally {
            channel.close();
        }
    }
}
