package io.ferrymq.benchmark.cases;

import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.wire.Variant;
import java.util.List;
import java.util.Set;

/** A suite whose rows are {@link Case}s, each for every provider that offers what it needs. */
public abstract class CaseSuite implements Suite {
    /** The variants that are best on most rows of the wire suite. The others run only if they are named. */
    private static final Set<Variant> STRONGEST = Set.of(Variant.FERRY, Variant.ARTEMIS_NIO, Variant.ACTIVEMQ_TUNED);

    protected final Options options;
    protected final List<Case> chosen;
    private final List<Case> cases;

    protected CaseSuite(Options options, List<Case> cases) {
        this.options = options;
        this.cases = cases;
        chosen = options.chosen("rows", cases, Case::name);
    }

    @Override
    public List<String> rows() {
        return cases.stream().map(Case::name).toList();
    }

    @Override
    public List<String> variants() {
        return Variant.providers().stream()
                .filter(label -> Variant.labelled(label) != Variant.FERRY_SCRAPED)
                .toList();
    }

    @Override
    public boolean hasWorkFor(String label) {
        Variant variant = Variant.labelled(label);
        return (runsUnasked(variant) || !options.isAll("variants"))
                && chosen.stream().anyMatch(load -> load.isOfferedBy(variant))
                && variant.canRunHere(options);
    }

    /** Ferry should be no slower than a peer. */
    @Override
    public Table emptyTable() {
        Table table = new Table();
        chosen.forEach(load -> table.addRow(load.name(), 1));
        return table;
    }

    protected boolean runsUnasked(Variant variant) {
        return STRONGEST.contains(variant);
    }
}
