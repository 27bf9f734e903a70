package io.ferrymq.simulation.model;

import java.util.List;

/** What can be subscribed to, each with the topics that it covers. */
public enum Topics {
    ONE("a.x", "a.x"),
    ANOTHER("b", "b"),
    ONE_WORD("a.*", "a.x", "a.y"),
    ANY_WORDS("#", "a.x", "a.y", "b");

    public final String pattern;

    @SuppressWarnings("ImmutableEnumChecker") // It is made by List.of.
    public final List<String> covered;

    Topics(String pattern, String... covered) {
        this.pattern = pattern;
        this.covered = List.of(covered);
    }
}
