package io.ferrymq.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainServeTest {
    @Test
    void namesAndValuesAreRead() {
        Settings settings = PlainServe.settingsIn("serve", "--listen", "localhost:1", "--data", "my data");
        assertThat(settings.get(BrokerUrl.LISTEN)).isEqualTo("localhost:1");
        assertThat(settings.get(BrokerUrl.DATA_DIRECTORY)).isEqualTo("my data");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "check --data a",
                "serve --help",
                "serve --data --help",
                "serve --data a --data b",
                "serve --data a --dataDirectory b",
                "serve --data=a --allowPlainText",
                "serve --Listen localhost",
                "serve listen localhost"
            })
    void anyOtherFormIsLeftToTheFullParser(String line) {
        assertThat(PlainServe.settingsIn(line.split(" "))).isNull();
    }
}
