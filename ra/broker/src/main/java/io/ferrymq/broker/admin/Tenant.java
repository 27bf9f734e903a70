package io.ferrymq.broker.admin;

import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.admin.ConnectionInfo;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import org.jspecify.annotations.Nullable;

/** A link, as operators see it. Asked within a turn. */
public interface Tenant {
    /** A bean, and the destination whose permissions cover it. */
    record Bean(BeanInfo info, Address source) {}

    ConnectionInfo describe();

    /** Returns null unless the link supplies a bean. */
    @Nullable
    Bean bean();

    /** Bounds what a client can make the broker keep. */
    static BeanReport shortened(BeanReport report) {
        int mostCharacters = 1000;
        return new BeanReport(
                Text.oneLine(report.name(), mostCharacters),
                report.state(),
                report.activeSessions(),
                report.maxSessions(),
                report.handled(),
                report.failed(),
                Double.isFinite(report.meanLatencyMillis()) ? report.meanLatencyMillis() : 0,
                Double.isFinite(report.maxLatencyMillis()) ? report.maxLatencyMillis() : 0,
                Text.oneLine(report.lastFailure(), mostCharacters),
                report.lastFailureAt());
    }
}
