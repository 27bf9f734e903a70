package io.ferrymq.protocol.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PropertiesFileTest {
    @TempDir
    Path directory;

    @Test
    void whatEditorsAndProgramsWriteIsReadAsItWasMeant() throws IOException {
        String text =
                "\uFEFF# In C:\\ferry = \"here\"\r\na = C\\:\\\\ferry\\\\new\r\nb = größe \\u00e9\rc = one, \\\n  two\nd = it's \"so\"";

        assertThat(read(text))
                .isEqualTo(Map.of("a", "C:\\ferry\\new", "b", "größe é", "c", "one, two", "d", "it's \"so\""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "a = C:\\ferry\\new | backslash",
                "a = C:\\users | backslash",
                "a = x\\\\\\y | backslash",
                "a =\u00A0/var/lib/ferry | no-break space",
                "a = \"/var/lib/ferry\" | quotes",
                "a: '/var/lib/ferry' | quotes"
            })
    void aLineThatWouldBeMisreadIsNamed(String line, String cause) {
        assertThatThrownBy(() -> read("\n" + line))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("Line 2", cause);
    }

    @Test
    void aLineThatContinuesAValueMayEndInQuotes() throws IOException {
        assertThat(read("a = queue:orders \\\n  where region = 'north'"))
                .containsEntry("a", "queue:orders where region = 'north'");
    }

    @Test
    void anEscapedValueComesBackWhateverItHolds() throws IOException {
        String value = "'C:\\new\u00A0\"$1'";

        assertThat(read("a = " + PropertiesFile.escape(value))).containsEntry("a", value);
    }

    private Map<String, String> read(String text) throws IOException {
        return PropertiesFile.read(Files.writeString(directory.resolve("ferry.properties"), text));
    }
}
