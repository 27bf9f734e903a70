package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Listener.ROLLS_BACK;
import static io.ferrymq.container.app.Listener.THROWS;
import static io.ferrymq.container.app.Listener.WAITS;
import static io.ferrymq.container.app.Post.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Gate;
import io.ferrymq.container.app.Journal;
import io.ferrymq.container.app.Post;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class GroupsIT {
    private static final String GROUP = "JMSXGroupID";

    @Deployment
    public static WebArchive application() {
        return Archives.war(
                "groups",
                onQueue("parallelGroups"),
                onQueue("failingGroups").with("redeliveryDelay", 20).with("maxDeliveryAttempts", 3),
                onQueue("stuckGroup").with("redeliveryDelay", 3_600_000));
    }

    @Test
    void groupsRunSideBySideWithOneMessageEach() {
        for (String group : List.of("a", "b", "c")) {
            Post.XA.send("parallelGroups", List.of(group + 1, group + 2), Map.of(GROUP, group, WAITS, true));
        }
        Post.XA.send("parallelGroups", "of no group");

        assertThat(Journal.awaitLabels("parallelGroups", 4))
                .containsExactlyInAnyOrder("a1#1", "b1#1", "c1#1", "of no group#1");
        Gate.open("parallelGroups");
        assertThat(Journal.awaitLabels("parallelGroups", 7).subList(4, 7))
                .containsExactlyInAnyOrder("a2#1", "b2#1", "c2#1");
    }

    @Test
    void eachGroupStaysInOrderThroughRetriesAndDeadLetters() {
        Random random = new Random(1);
        Map<String, List<String>> expected = new TreeMap<>();
        for (String number : numbered(120)) {
            String group = "g" + random.nextInt(6);
            int failures = random.nextInt(5) == 0 ? 1 + random.nextInt(3) : 0;
            String text = group + ":" + number;
            Post.XA.send(
                    "failingGroups",
                    List.of(text),
                    Map.of(GROUP, group, random.nextBoolean() ? THROWS : ROLLS_BACK, failures));
            for (int attempt = 1; attempt <= Math.min(failures + 1, 3); attempt++) {
                expected.computeIfAbsent(group, unused -> new ArrayList<>()).add(text + "#" + attempt);
            }
        }

        List<String> labels = Journal.awaitLabels(
                "failingGroups", expected.values().stream().mapToInt(List::size).sum());

        assertThat(labels.stream().collect(Collectors.groupingBy(label -> label.substring(0, 2))))
                .isEqualTo(expected);
    }

    @Test
    void aGroupThatWaitsForARetryHoldsUpNoOther() {
        Post.XA.send("stuckGroup", List.of("stuck"), Map.of(GROUP, "a", THROWS, 1));
        Post.XA.send("stuckGroup", List.of("behind it"), Map.of(GROUP, "a"));
        Post.XA.send("stuckGroup", numbered(20), Map.of(GROUP, "b"));

        assertThat(Journal.awaitLabels("stuckGroup", 21))
                .contains("stuck#1", "19#1")
                .doesNotContain("behind it#1");
        assertThat(Post.XA.texts("stuckGroup")).containsExactly("behind it");
    }
}
