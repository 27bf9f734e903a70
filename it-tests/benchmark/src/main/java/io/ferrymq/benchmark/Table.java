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

/** The best figure of each provider on each row, and how Ferry compares. Owned by the thread that runs the benchmark. */
public final class Table {
    /** A row is also met when Ferry comes this close to its limit. */
    private static final double SHARE_OF_LIMIT = 0.8;

    private record Cell(double figure, String mark) {
        String text() {
            return (format(figure) + " " + mark).strip();
        }
    }

    private record Line(String row, OptionalDouble target, boolean isCost, Map<Column, Cell> cells) {
        /** Returns a number that is higher for a better cell. */
        double merit(Cell cell) {
            return isCost ? 1 / cell.figure() : cell.figure();
        }
    }

    private final Map<String, Line> lines = new LinkedHashMap<>();
    private final Set<Column> columns = EnumSet.noneOf(Column.class);

    static String format(double figure) {
        return String.format(Locale.ROOT, "%,.0f", figure);
    }

    /** Adds a row, on which Ferry should reach that multiple of the best peer that syncs. */
    public void addRow(String row, double target) {
        lines.put(row, new Line(row, OptionalDouble.of(target), false, new EnumMap<>(Column.class)));
    }

    /** Adds a row on which less is better, and the best peer should take that multiple of what Ferry takes. */
    public void addCost(String row, double target) {
        lines.put(row, new Line(row, OptionalDouble.of(target), true, new EnumMap<>(Column.class)));
    }

    /** Adds a row that is not compared. */
    public void addRow(String row) {
        lines.put(row, new Line(row, OptionalDouble.empty(), false, new EnumMap<>(Column.class)));
    }

    /** Enters a figure, unless the cell has a better one. The mark, which may be empty, refers to a footnote. */
    public void offer(String row, Column column, double figure, String mark) {
        columns.add(column);
        Line line = Objects.requireNonNull(lines.get(row), row);
        line.cells()
                .merge(column, new Cell(figure, mark), (old, cell) -> line.merit(cell) > line.merit(old) ? cell : old);
    }

    public String toMarkdown() {
        List<String> headings = new ArrayList<>(List.of("Row"));
        columns.forEach(column -> headings.add(column.heading));
        if (lines.values().stream().anyMatch(line -> line.target().isPresent())) {
            headings.addAll(List.of("Ferry ÷ best peer", "Target", "Met"));
        }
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
        line.target().ifPresent(target -> texts.addAll(verdict(line, target)));
        return texts;
    }

    private static List<String> verdict(Line line, double target) {
        Cell ferry = line.cells().get(Column.FERRY);
        OptionalDouble bestPeer = line.cells().entrySet().stream()
                .filter(entry -> entry.getKey().isSyncingPeer)
                .mapToDouble(entry -> line.merit(entry.getValue()))
                .max();
        if (ferry == null || bestPeer.isEmpty()) {
            return List.of("", multiple(target), "");
        }
        double ratio = line.merit(ferry) / bestPeer.getAsDouble();
        Cell limit = line.cells().get(Column.LIMIT);
        boolean atLimit = limit != null && ferry.figure() >= SHARE_OF_LIMIT * limit.figure();
        String met = ratio >= target ? "yes" : atLimit ? "at the limit" : "no";
        return List.of(multiple(ratio), multiple(target), met);
    }

    /** Rounds down, so that a near miss never reads as the target. */
    private static String multiple(double ratio) {
        return BigDecimal.valueOf(ratio).setScale(1, RoundingMode.DOWN) + "×";
    }
}
