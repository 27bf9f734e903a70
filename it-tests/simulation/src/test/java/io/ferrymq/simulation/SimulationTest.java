package io.ferrymq.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private static final int SEEDS = 2000;
    private static final int LEAST_OF_EACH_EVENT = 10;

    private record Outcome(int status, String output) {}

    @Test
    void theSeedsKeepEveryInvariantAndReachEveryFaultAndFeature() {
        Trace trace = new Trace(null);
        for (long seed = 1; seed <= SEEDS; seed++) {
            Simulation.run(seed, trace);
        }

        assertThat(Event.values())
                .filteredOn(event -> trace.count(event) < LEAST_OF_EACH_EVENT)
                .as("what the seeds hardly reach")
                .isEmpty();
    }

    @Test
    void aSeedGivesTheSameTraceEveryTimeAndAnotherSeedADifferentOne() {
        String previous = "";
        for (int seed = 1; seed <= 40; seed++) {
            String trace = simulator(Integer.toString(seed)).output();

            assertThat(trace).contains("\nWRITE [manifest").isNotEqualTo(previous);
            assertThat(simulator(Integer.toString(seed)).output()).isEqualTo(trace);
            previous = trace;
        }
    }

    @Test
    void aFailureNamesTheInvariantTheSeedAndTheCommandThatRepeatsIt() {
        Trace failing = new Trace(line -> Invariant.ORDER_HOLDS.check(!line.equals("STARTED"), () -> "on purpose"));

        assertThatThrownBy(() -> Simulation.run(42, failing))
                .hasMessageContainingAll("Seed 42 fails", "ORDER_HOLDS: on purpose", "simulation.jar 42");
    }

    @Test
    void theCommandRunsARangeOfSeeds() {
        Outcome outcome = simulator("5", "7");

        assertThat(outcome.status()).isZero();
        assertThat(outcome.output()).contains("DELIVERED", "Seeds 5 to 7 pass.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "many", "-1", "7 5", "1 2 3", "99999999999999999999"})
    void theCommandSaysHowToUseIt(String arguments) {
        Outcome outcome = simulator(arguments.split(" ", -1));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.output()).contains("Give one seed to trace, or the first and the last");
    }

    private static Outcome simulator(String... arguments) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        int status = Simulator.run(List.of(arguments), new PrintStream(output, true, UTF_8));
        return new Outcome(status, output.toString(UTF_8));
    }
}
