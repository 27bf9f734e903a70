package io.ferrymq.benchmark.cases;

import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.Rig;
import io.ferrymq.benchmark.wire.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Each feature in plain Java, through one link. */
public final class WideSuite extends CaseSuite {
    private final Link link;

    private WideSuite(Options options, Link link) {
        super(options, WideCases.through(link));
        this.link = link;
    }

    public static List<WideSuite> all(Options options) {
        return Stream.of(Link.values())
                .map(link -> new WideSuite(options, link))
                .toList();
    }

    @Override
    public String name() {
        return family() + "-" + link.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String family() {
        return "wide";
    }

    @Override
    public String legend() {
        return "Messages received a second. An empty cell is a feature that the peer does not offer.\n";
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        Variant variant = Variant.labelled(label);
        new Rig(options, link, chosen.size()).run(variant, Run.class, directory, table.column(variant.column));
    }

    /** The JVM of one variant's clients. */
    public static final class Run {
        private Run() {}

        public static void main(String[] arguments) {
            CaseClients.inChild(arguments, clients -> clients.report(WideCases.through(Rig.link(clients.options))));
        }
    }
}
