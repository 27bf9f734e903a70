package io.ferrymq.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.ferrymq.browser.outside.Mirror;
import io.ferrymq.harness.EmbeddedPayara;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients that are not Ferry's, nor in Java, reach a bean in Payara, through the broker inside it. */
class OutsideClientsIT {
    private static final int PATIENCE_SECONDS = 60;
    private static final int WEB_PORT = Loopback.freePort();
    private static final int STOMP_PORT = Loopback.freePort();
    private static final int HTTP_PORT = Loopback.freePort();
    private static final String SITE = "http://" + Loopback.ADDRESS + ":" + WEB_PORT;

    private static Path folder;
    private static EmbeddedPayara payara;
    private static InstalledBrowser chromium;

    @BeforeAll
    static void start() throws IOException {
        folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "outside-");
        System.setProperty("ferry.dataDirectory", folder.resolve("data").toString());
        System.setProperty("ferry.stomp", Loopback.ADDRESS + ":" + STOMP_PORT);
        System.setProperty("ferry.http", Loopback.ADDRESS + ":" + HTTP_PORT);
        System.setProperty(
                "ferry.config",
                Files.writeString(folder.resolve("ferry.properties"), "stompOrigins = " + SITE)
                        .toString());
        Path application = folder.resolve("mirror");
        String bean = Mirror.class.getName().replace('.', '/') + ".class";
        copy("/" + bean, application.resolve("WEB-INF/classes").resolve(bean));
        copy("ask-mirror.html", application.resolve("index.html"));
        copy(System.getProperty("stompjs"), application.resolve("stomp.umd.js"));
        copy("ask_mirror.py", folder.resolve("ask_mirror.py"));

        payara = EmbeddedPayara.start(WEB_PORT, folder.resolve("server"));
        payara.deploy(Path.of(System.getProperty("ferry.rar")));
        payara.deploy(application, "--name=mirror", "--contextroot=mirror");
        chromium = InstalledBrowser.launch();
    }

    @AfterAll
    static void stop() {
        try (EmbeddedPayara server = payara;
                InstalledBrowser browser = chromium) {
            // Closes each that has started.
        }
    }

    /** The module is Debian's python3-stomp, which only Debian's own interpreter finds. */
    @ParameterizedTest
    @ValueSource(strings = {"10", "11", "12"})
    void stompPyAsksAndIsAnswered(String version) throws Exception {
        String answers = run("/usr/bin/python3", "-X", "utf8", "ask_mirror.py", Integer.toString(STOMP_PORT), version);

        assertThat(answers.lines())
                .containsExactly("GRÜN c:1 sea:green\\🚢", "ff0100 c:1 sea:green\\🚢", "6261 c:1 sea:green\\🚢");
    }

    @Test
    void stompJsAsksAndIsAnswered() {
        try (Page page = open(SITE)) {
            assertThat(page.locator("li")).hasText(new String[] {
                "v12.stomp 1.2", "GRÜN sea:green🚢", "255,1,0 sea:green🚢", "98,97 sea:green🚢", "200000 sea:green🚢"
            });

            page.evaluate("client.deactivate()");

            assertThat(page.locator("ol")).containsText("disconnected");
        }
    }

    @Test
    void thePageIsKeptOutWhenAnotherSiteServesIt() {
        try (Page page = open("http://localhost:" + WEB_PORT)) {
            assertThat(page.locator("li").first()).hasText("closed with 1006");
        }
    }

    @Test
    void curlSendsOnceHoweverOftenItTries() throws Exception {
        for (String text : List.of("first", "first", "second")) {
            run(
                    "curl",
                    "--silent",
                    "--fail-with-body",
                    "--noproxy",
                    "*",
                    "--header",
                    "Content-Type: text/plain",
                    "--header",
                    "Idempotency-Key: " + text,
                    "--data",
                    text,
                    "http://" + Loopback.ADDRESS + ":" + HTTP_PORT + "/queues/mirror/messages");
        }

        assertThat(Mirror.UNANSWERED.poll(PATIENCE_SECONDS, TimeUnit.SECONDS)).isEqualTo("first");
        assertThat(Mirror.UNANSWERED.poll(PATIENCE_SECONDS, TimeUnit.SECONDS)).isEqualTo("second");
    }

    private static Page open(String site) {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_SECONDS * 1000);
        Page page = chromium.browser().newPage();
        page.navigate(site + "/mirror/#" + HTTP_PORT);
        return page;
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "output", ".txt");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean succeeded = process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
            assertThat(succeeded)
                    .as("%s: %s", command[0], Files.readString(output))
                    .isTrue();
            return Files.readString(output);
        } finally {
            process.destroyForcibly();
        }
    }

    private static void copy(String resource, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (InputStream in = requireNonNull(OutsideClientsIT.class.getResourceAsStream(resource), resource)) {
            Files.copy(in, to);
        }
    }
}
