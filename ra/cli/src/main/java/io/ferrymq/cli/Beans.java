package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;

/** Lists the message-driven beans. */
@Command(
        name = "beans",
        description = "Lists the message-driven beans, in whichever server they run.",
        footer = "  ferry beans")
final class Beans extends AdminCommand {
    @Override
    void run(Administration broker) throws BrokerException {
        Table<BeanInfo> table = new Table<BeanInfo>()
                .text("BEAN", bean -> bean.report().name())
                .text("SERVER", BeanInfo::address)
                .text("CONSUMES", BeanInfo::backlog)
                .text("STATE", bean -> Units.word(bean.report().state()))
                .number(
                        "SESSIONS",
                        bean -> bean.report().activeSessions() + "/"
                                + bean.report().maxSessions())
                .number("HANDLED", bean -> bean.report().handled())
                .number("FAILED", bean -> bean.report().failed())
                .number("MEAN-MS", bean -> Units.decimal(bean.report().meanLatencyMillis()))
                .text("LAST-FAILURE", bean -> Table.shortened(bean.report().lastFailure()));
        format.print(broker.beans(), table, none("connected beans", ""));
    }
}
