package io.ferrymq.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.wire.Tls;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Any text is a URL, or is refused as a setting. Making a factory connects to nothing. */
class UrlFuzzTest {
    static Stream<byte[]> seeds() {
        return Seeds.texts(
                "ferry://localhost:7262,[::1]:1/?user=shop&password=a%26b&heartbeat=100&trustedPackages=a.b,c",
                "ferry://shop:secret@localhost;x?connectTimeout=1&reconnectTimeout=2&clientId=till",
                "embedded:/data?memoryBudget=64MiB&maxMessageSize=1 k&allowPlainText=TRUE&maxConnections=3");
    }

    @MethodSource("seeds")
    @FuzzTest
    void fuzz(byte[] input) {
        String url = new String(input, UTF_8);
        try {
            // TLS settings would have the factory open whatever file they name.
            if (!Tls.isConfigured(BrokerUrl.parse(url).settings())) {
                new FerryConnectionFactory(url).close();
            }
        } catch (SettingException refusal) {
            Refusals.assertFitForALog(refusal);
        }
    }
}
