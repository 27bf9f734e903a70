package io.ferrymq.container.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A server's page in the manual. The suite sets a server up with the very commands and files that its page shows. */
record Page(String name, String text) {
    private static final Pattern FENCED = Pattern.compile("(?ms)^```\\w*\\n(.*?)^```$");
    private static final Pattern BULLET = Pattern.compile("(?m)^- (.*(?:\\n  .*)*)");

    static Page named(String name) {
        try {
            return new Page(name, Files.readString(Path.of(System.getProperty("suite.docs"), name + ".md")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Block block(String heading) {
        return block(heading, 0);
    }

    /** Returns a fenced block under a second-level heading, counting from 0. */
    Block block(String heading, int index) {
        List<String> blocks = under(heading, FENCED);
        assertThat(blocks).as("the blocks under \"%s\" in %s.md", heading, name).hasSizeGreaterThan(index);
        return new Block(blocks.get(index));
    }

    /** Returns none if the page has no such heading. */
    List<String> bullets(String heading) {
        return under(heading, BULLET).stream()
                .map(bullet -> bullet.replaceAll("\\s+", " "))
                .toList();
    }

    private List<String> under(String heading, Pattern part) {
        return Pattern.compile("(?ms)^## " + Pattern.quote(heading) + "$(.*?)(?=^## |\\z)")
                .matcher(text)
                .results()
                .flatMap(section -> part.matcher(section.group(1)).results())
                .map(found -> found.group(1))
                .toList();
    }

    /** A file, or some commands. */
    record Block(String text) {

        /** Puts a real path, port or password in place of the page's example, which must be there. */
        Block with(String example, Object actual) {
            assertThat(text).contains(example);
            return new Block(text.replace(example, actual.toString()));
        }

        /** Returns the lines, without comments, and joined where one ends in a backslash. */
        List<String> commands() {
            return text.replaceAll("\\\\\\n\\s*", "")
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
        }
    }
}
