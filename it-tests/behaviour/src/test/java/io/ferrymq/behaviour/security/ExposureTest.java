package io.ferrymq.behaviour.security;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ferrymq.behaviour.network.Client;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.protocol.settings.SettingException;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What keeps a broker from being open by accident, and its passwords from being guessed or read. */
class ExposureTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aListenerBeyondLoopbackNeedsUsers() throws IOException {
        String listen = listenEverywhere();

        assertThatThrownBy(() -> rig.start(listen, "allowPlainText=true"))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("other machines can reach", "has no users", "user add");
    }

    @Test
    void aBarePortIsNotTakenForAHost() {
        assertThatThrownBy(() -> rig.start("listen=7262"))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("listen is '7262'", "HOST:PORT");
    }

    @Test
    void aListenerBeyondLoopbackNeedsTlsOrTheWordThatPlainTextIsMeant() throws Exception {
        UsersFile.add(rig.directory(), "shop");
        String listen = listenEverywhere();

        assertThatThrownBy(() -> rig.start(listen))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("plain text", "keyStore", "allowPlainText");
    }

    @Test
    void afterAFewFailuresEvenTheRightPasswordMustWaitButOtherUsersNeedNot() throws Exception {
        UsersFile.add(rig.directory(), "shop", "send=#", "consume=#");
        UsersFile.add(rig.directory(), "clerk", "send=#");
        rig.start();
        Client mistaken = rig.client(rig.url(), "user=shop", "password=wrong", "connectTimeout=0");
        Client right = rig.client(rig.url(), UsersFile.credentialsOf("shop"), "connectTimeout=0");

        // Each round's failure starts a longer wait, so a slow machine only needs another round.
        eventually(() -> {
            assertThatThrownBy(mistaken::context).hasMessageContaining("too many log-ins");
            assertThatThrownBy(right::context).hasMessageContaining("too many log-ins");
        });

        rig.client(rig.url(), UsersFile.credentialsOf("clerk"), "connectTimeout=0")
                .given(ORDERS, "a");
        assertThat(rig.client(rig.url(), UsersFile.credentialsOf("shop")).contentOf(ORDERS))
                .containsExactly("a");
    }

    @Test
    void varyingTheUserNameIsSlowedDownTooButThoseWhoHaveLoggedInBeforeAreNot() throws Exception {
        UsersFile.add(rig.directory(), "shop", "send=#");
        rig.start();
        Client shop = rig.client(rig.url(), UsersFile.credentialsOf("shop"), "connectTimeout=0");
        shop.given(ORDERS, "a");

        Stream<Throwable> refusals = IntStream.range(0, 30)
                .mapToObj(number -> rig.client(rig.url(), "user=name" + number, "password=wrong", "connectTimeout=0"))
                .map(mistaken -> catchThrowable(mistaken::context));

        assertThat(refusals.anyMatch(refusal -> refusal.getMessage().contains("too many log-ins")))
                .isTrue();
        shop.given(ORDERS, "b");
    }

    @Test
    void aSenderOfNonPersistentMessagesHearsThatItsPermissionIsGone() throws Exception {
        UsersFile.add(rig.directory(), "shop", "send=orders");
        rig.start();
        JMSProducer producer =
                rig.client(rig.url(), UsersFile.credentialsOf("shop")).context().createProducer();
        producer.send(ORDERS, "allowed");
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);

        rig.stop();
        Files.delete(rig.directory().resolve("users.properties"));
        UsersFile.add(rig.directory(), "shop", "send=invoices");
        rig.start();

        eventually(() ->
                assertThatThrownBy(() -> producer.send(ORDERS, "dropped")).hasMessageContaining("no send permission"));
    }

    @Test
    void passwordsAppearInNoLogErrorOrFile() throws Exception {
        StringWriter told = new StringWriter();
        recordLog(told);
        UsersFile.add(rig.directory(), "shop", "send=orders");
        rig.start();
        Client shop = rig.client(rig.url(), UsersFile.credentialsOf("shop"), "reconnectTimeout=30", "connectTimeout=0");
        JMSContext context = shop.context();
        send(context, ORDERS, "a");

        List<ThrowingCallable> mistakes = List.of(
                () -> rig.client(rig.url(), "user=shop", "password=secret-but-wrong")
                        .context(),
                () -> rig.client(rig.url(), "user=shop", "pasword=secret-misnamed")
                        .context(),
                () -> rig.client(rig.url(), "user=shop", "password=secret-100%").context(),
                () -> rig.client(rig.url().replace("//", "//shop:secret-in-front@"))
                        .context(),
                () -> rig.client(rig.url().replace("ferry:", ""), "password=secret-no-scheme")
                        .context(),
                () -> rig.client(rig.url().replace("ferry", "amqp").replace("//", "//shop:secret-amqp@"))
                        .context(),
                () -> rig.client(rig.url().replace("ferry://", "shop1:secret-bare@"))
                        .context(),
                () -> rig.client(rig.url() + ";password=secret-after-semicolon").context(),
                () -> rig.client(rig.url() + "&password=secret-after-ampersand").context(),
                () -> rig.client(
                                rig.url().replace("ferry", "ferrys"),
                                "keyStore=" + rig.directory(),
                                "keyStorePassword=secret-key")
                        .context(),
                () -> send(context, INVOICES, "a"),
                () -> {
                    rig.stop();
                    send(context, ORDERS, "b");
                },
                shop::context);
        mistakes.forEach(mistake -> requireNonNull(catchThrowable(mistake)).printStackTrace(new PrintWriter(told)));

        assertThat(told.toString()).contains("Refused a log-in as 'shop'").doesNotContain("secret-");
        try (Stream<Path> files = Files.list(rig.directory())) {
            assertThat(files)
                    .isNotEmpty()
                    .noneMatch(file -> assertDoesNotThrow(() -> Files.readString(file, ISO_8859_1))
                            .contains("secret-"));
        }
    }

    @Test
    void whatAClientSendsInPlainTextToATlsPortIsNotLogged(@TempDir Path keys) throws Exception {
        StringWriter told = new StringWriter();
        recordLog(told);
        rig.start(Identity.make(keys, "broker", "ip:127.0.0.1").presented());

        assertThatThrownBy(
                        rig.client(
                                rig.url().replace("ferrys", "ferry"),
                                "user=shop",
                                "password=secret",
                                "connectTimeout=0")::context)
                .hasMessageContaining("ferrys://");

        eventually(() -> assertThat(told.toString()).contains("did not use TLS"));
        assertThat(told.toString()).doesNotContain("secret", HexFormat.of().formatHex("secret".getBytes(ISO_8859_1)));
    }

    /** The port is taken, so nothing would be bound even if the check were missing. */
    private String listenEverywhere() throws IOException {
        return "listen=0.0.0.0:" + rig.takenPort();
    }

    private void recordLog(StringWriter into) {
        Logger logger = Logger.getLogger("io.ferrymq");
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord record) {
                into.write(new SimpleFormatter().format(record));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        logger.setLevel(Level.ALL);
        logger.addHandler(handler);
        rig.closeLater(() -> {
            logger.removeHandler(handler);
            logger.setLevel(null);
        });
    }
}
