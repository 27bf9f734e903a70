package io.ferrymq.benchmark;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/** The best rate of each provider on each row, and how Ferry compares. Owned by the thread that runs the benchmark. */
public final class Table {
    /** A row is also met when Ferry comes this close to its limit. */
    private static final double SHARE_OF_LIMIT = 0.8;

    private record Cell(double perSecond, String mark) {
        String text() {
            return (format(perSecond) + " " + mark).strip();
        }
    }

    private record Line(String row, double target, Map<Column, Cell> cells) {}

    private final Map<String, Line> lines = new LinkedHashMap<>();
    private final Set<Column> columns = EnumSet.noneOf(Column.class);

    static String format(double perSecond) {
        return String.format(Locale.ROOT, "%,.0f", perSecond);
    }

    /** Adds a row, on which Ferry should reach that multiple of the best peer that syncs. */
    public void addRow(String row, double target) {
        lines.put(row, new Line(row, target, new EnumMap<>(Column.class)));
    }

    /** Enters a rate, unless the cell has a better one. The mark, which may be empty, refers to a footnote. */
    public void offer(String row, Column column, double perSecond, String mark) {
        columns.add(column);
        Objects.requireNonNull(lines.get(row), row)
                .cells()
                .merge(column, new Cell(perSecond, mark), (old, cell) -> perSecond > old.perSecond() ? cell : old);
    }

    public String toMarkdown() {
        List<String> headings = new ArrayList<>(List.of("Row"));
        columns.forEach(column -> headings.add(column.heading));
        headings.addAll(List.of("Ferry ÷ best peer", "Target", "Met"));
        List<String> alignments = new ArrayList<>(Collections.nCopies(headings.size(), "---:"));
        alignments.set(0, "---");

        StringBuilder markdown = new StringBuilder();
        Stream.concat(Stream.of(headings, alignments), lines.values().stream().map(this::texts))
                .forEach(texts -> markdown.append("| " + String.join(" | ", texts) + " |\n"));
        return markdown.toString();
    }

    private List<String> texts(Line line) {
        List<String> texts = new ArrayList<>(List.of(line.row()));
        for (Column column : columns) {
            Cell cell = line.cells().get(column);
            texts.add(cell == null ? "" : cell.text());
        }
        texts.addAll(verdict(line));
        return texts;
    }

    private static List<String> verdict(Line line) {
        Cell ferry = line.cells().get(Column.FERRY);
        OptionalDouble bestPeer = line.cells().entrySet().stream()
                .filter(entry -> entry.getKey().isSyncingPeer)
                .mapToDouble(entry -> entry.getValue().perSecond())
                .max();
        if (ferry == null || bestPeer.isEmpty()) {
            return List.of("", multiple(line.target()), "");
        }
        double ratio = ferry.perSecond() / bestPeer.getAsDouble();
        Cell limit = line.cells().get(Column.LIMIT);
        boolean atLimit = limit != null && ferry.perSecond() >= SHARE_OF_LIMIT * limit.perSecond();
        String met = ratio >= line.target() ? "yes" : atLimit ? "at the limit" : "no";
        return List.of(multiple(ratio), multiple(line.target()), met);
    }

    /** Rounds down, so that a near miss never reads as the target. */
    private static String multiple(double ratio) {
        return BigDecimal.valueOf(ratio).setScale(1, RoundingMode.DOWN) + "×";
    }
}
