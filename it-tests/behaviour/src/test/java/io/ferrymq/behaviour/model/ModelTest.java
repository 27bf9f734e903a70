package io.ferrymq.behaviour.model;

import io.ferrymq.behaviour.fixture.TestBroker;
import io.ferrymq.behaviour.model.Model.Send;
import io.ferrymq.behaviour.model.Model.Source;
import io.ferrymq.behaviour.model.Trial.Actor;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.function.ThrowingConsumer;

class ModelTest {
    private static final Arbitrary<Boolean> EITHER = Arbitraries.of(false, true);
    private static final Arbitrary<Boolean> MOSTLY = Arbitraries.of(true, true, false);
    private static final Arbitrary<Actor> ACTORS = Arbitraries.of(Actor.class);

    record Step(String description, ThrowingConsumer<Trial> action) {
        @Override
        public String toString() {
            return description;
        }
    }

    @Property(tries = 40, seed = "7262", edgeCases = EdgeCasesMode.NONE)
    void randomOperationsWithRestartsDeliverWhatTheModelDoes(
            @ForAll("budgets") String memoryBudget, @ForAll("histories") List<Step> history) throws Throwable {
        try (TestBroker broker = new TestBroker()) {
            broker.restartWith("memoryBudget=" + memoryBudget);
            Trial trial = new Trial(broker);
            for (Step step : history) {
                step.action().accept(trial);
            }
            trial.empty();
        }
    }

    @Provide
    Arbitrary<String> budgets() {
        return Arbitraries.of("64MiB", "8KiB", "0");
    }

    @Provide
    Arbitrary<List<Step>> histories() {
        return Arbitraries.frequencyOf(
                        Tuple.of(16, sends()),
                        Tuple.of(
                                12,
                                Combinators.combine(ACTORS, Arbitraries.of(Source.class), EITHER)
                                        .as((actor, source, selective) -> new Step(
                                                actor + " receives from " + source + ", selective " + selective,
                                                trial -> trial.receive(actor, source, selective)))),
                        Tuple.of(
                                5,
                                Combinators.combine(Arbitraries.of(Actor.LOCAL, Actor.XA), MOSTLY)
                                        .as((actor, commit) -> new Step(
                                                actor + " finishes, commit " + commit,
                                                trial -> trial.finish(actor, commit)))),
                        Tuple.of(2, Arbitraries.just(new Step("prepare", Trial::prepare))),
                        Tuple.of(
                                2,
                                MOSTLY.map(commit -> new Step(
                                        "finish prepared, commit " + commit,
                                        trial -> trial.finishOldestPrepared(commit)))),
                        Tuple.of(1, Arbitraries.just(new Step("browse", Trial::browse))),
                        Tuple.of(1, Arbitraries.just(new Step("restart", Trial::restart))))
                .list()
                .ofMaxSize(250)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    /** Two of the longest messages make a transaction large enough to be staged. */
    private static Arbitrary<Step> sends() {
        Arbitrary<Integer> lengths = Arbitraries.frequency(Tuple.of(20, 10), Tuple.of(5, 3_000), Tuple.of(2, 300_000));
        Arbitrary<Send> sends = Combinators.combine(EITHER, MOSTLY, Arbitraries.of(4, 0, 9), EITHER, lengths)
                .as(Send::new);
        return Combinators.combine(ACTORS, sends)
                .as((actor, send) -> new Step(actor + " " + send, trial -> trial.send(actor, send)));
    }
}
