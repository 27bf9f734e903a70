package io.ferrymq.container.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Skips a run that was not chosen, and the cases that a server itself cannot pass.
 *
 * <p>The server's page is the only place that names them: under {@link
 * #HEADING}, each bullet gives a cause and then its cases, as {@code `OutboundIT.method`}.
 */
public final class RunCondition implements ExecutionCondition {
    private static final String HEADING = "What the server cannot do";
    private static final Pattern CASE = Pattern.compile("`(\\w+IT)\\.(\\w+)`");

    private final Map<String, String> causes = new HashMap<>();

    public RunCondition() throws ClassNotFoundException {
        for (String bullet : Run.CURRENT.server().page().bullets(HEADING)) {
            for (MatchResult named : CASE.matcher(bullet).results().toList()) {
                Class<?> test = Class.forName("io.ferrymq.container." + named.group(1));
                assertThat(Stream.of(test.getDeclaredMethods()).map(Method::getName))
                        .as("the case that the page names")
                        .contains(named.group(2));
                assertThat(bullet).as("a cause, and then its cases").matches("(?s).+\\. .*" + CASE + ".*");
                causes.put(named.group(1) + "." + named.group(2), bullet);
            }
        }
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        if (!Run.CURRENT.isChosen()) {
            return ConditionEvaluationResult.disabled("suite.servers leaves out " + Run.CURRENT);
        }
        return context.getTestMethod()
                .map(method -> causes.get(method.getDeclaringClass().getSimpleName() + "." + method.getName()))
                .map(ConditionEvaluationResult::disabled)
                .orElse(ConditionEvaluationResult.enabled("The server's page names no limit."));
    }
}
