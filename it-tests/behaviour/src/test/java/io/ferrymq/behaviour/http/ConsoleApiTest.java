package io.ferrymq.behaviour.http;

import static io.ferrymq.behaviour.http.Web.assertRefused;
import static io.ferrymq.behaviour.http.Web.bodyOf;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.MessagePage;
import io.ferrymq.protocol.admin.Progress;
import io.ferrymq.protocol.admin.Selection;
import jakarta.jms.JMSProducer;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the console's page asks of the broker. */
class ConsoleApiTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Web web;

    @BeforeEach
    void start() throws Exception {
        web = Web.start(rig);
    }

    @Test
    void anyNameAndTextTravelUnchanged() {
        String name = " ../a;b&c=d+e%20 <é>\"\\ ";
        String text = "</script>\u0000\r\n😀";
        rig.direct().given(new FerryQueue(name), text);
        String query = "?name=" + URLEncoder.encode(name, UTF_8);

        assertThat(web.read("/api/backlog" + query, BacklogInfo.class).id().name())
                .isEqualTo(name);
        assertThat(textsOf(web.read("/api/messages" + query, MessagePage.class)))
                .containsExactly(text);
        assertThat(web.call("/api/pause", BacklogId.queue(name), Boolean.class)).isTrue();
    }

    @Test
    void anAnswerLargerThanTheSocketsBuffersArrivesWhole() {
        String text = "<".repeat(1 << 20);
        rig.direct().given(ORDERS, text);

        MessagePage page = web.read("/api/messages?name=orders&previewBytes=1048576", MessagePage.class);

        assertThat(textsOf(page).equals(List.of(text))).isTrue();
    }

    @Test
    void aSearchGoesOnFromEachPagesBookmark() {
        JMSProducer producer = rig.direct().context().createProducer();
        for (int number = 0; number < 10; number++) {
            producer.setProperty("number", number)
                    .setPriority(number < 5 ? 4 : 9)
                    .send(ORDERS, "" + number);
        }

        List<String> found = new ArrayList<>();
        for (String after = ""; after != null; ) {
            MessagePage page =
                    web.read("/api/messages?name=orders&limit=3&selector=number%3E1" + after, MessagePage.class);
            assertThat(page.messages()).hasSizeLessThanOrEqualTo(3);
            found.addAll(textsOf(page));
            after = page.next() == null
                    ? null
                    : "&priority=" + page.next().priority() + "&key="
                            + page.next().key();
        }

        assertThat(found).containsExactly("5", "6", "7", "8", "9", "2", "3", "4");
    }

    @Test
    void aJobGetsOnOnlyAsItIsAdvanced() throws Exception {
        rig.direct().given(ORDERS, "a", "b");
        Job move = Job.move(Selection.of(BacklogId.queue("orders")), "invoices");

        Progress cancelled = web.call("/api/begin", move, Progress.class);
        bodyOf(web.post("/api/cancel", "{\"jobId\": " + cancelled.jobId() + "}"));
        assertThat(Texts.browse(rig.direct().context(), ORDERS)).containsExactly("a", "b");

        Progress progress = web.call("/api/begin", move, Progress.class);
        assertThat(progress.jobId())
                .as("an id that JavaScript's numbers can hold")
                .isBetween(0L, 1L << 53);
        while (!progress.finished()) {
            progress = web.call("/api/advance", Map.of("jobId", progress.jobId()), Progress.class);
        }
        assertThat(progress.changed()).isEqualTo(2);
        assertThat(rig.direct().contentOf(INVOICES)).containsExactly("a", "b");
    }

    @Test
    void wrongArgumentsAreToldWhatIsWrong() {
        rig.direct().given(ORDERS, "a");

        assertRefused(web.get("/api/backlog?name=missing"), 404, "'missing'");
        assertRefused(web.get("/api/backlog?kind=PIPE&name=orders"), 400, "kind is 'PIPE'. It must be one of");
        assertRefused(web.get("/api/backlogs?limit=1001"), 400, "from 1 to 1000");
        assertRefused(web.get("/api/messages?name=orders&selector=a+%3D"), 400, "selector");
        assertRefused(web.post("/api/pause", "{"), 400, "JSON");
        assertRefused(web.post("/api/pause", ""), 400, "JSON");
        assertRefused(web.post("/api/pause", "[".repeat(60_000)), 400, "JSON");
        assertRefused(
                web.post("/api/pause", "{\"kind\": \"PIPE\", \"name\": \"orders\", \"clientId\": \"\"}"), 400, "kind");
        assertRefused(web.post("/api/create", "{\"kind\": \"QUEUE\", \"name\": \"a\\ud800\"}"), 404, "surrogates");
        assertRefused(web.post("/api/commit", "{\"xid\": \"nonsense\"}"), 404, "nonsense");
        // Read as "no condition", a missing one would purge everything.
        assertRefused(web.post("/api/begin", """
                {"action": "PURGE", "target": "", "selection":
                    {"backlog": {"kind": "QUEUE", "name": "orders", "clientId": ""}, "ids": [], "exception": ""}}"""), 400, "selector");
    }

    private static List<String> textsOf(MessagePage page) {
        return page.messages().stream().map(message -> message.body().text()).toList();
    }
}
