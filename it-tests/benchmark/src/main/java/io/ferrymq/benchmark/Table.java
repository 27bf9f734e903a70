package io.ferrymq.benchmark;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;

/** The best figure of each provider on each row, in one run. Owned by the thread that runs the benchmark. */
public final class Table {
    record Cell(double figure, String mark) {}

    record Line(String row, OptionalDouble target, boolean isCost, Map<Column, Cell> cells) {
        /** How many times better Ferry is than the best peer that syncs. */
        OptionalDouble ratio() {
            return against(column -> column.isSyncingPeer);
        }

        OptionalDouble shareOfLimit() {
            return against(column -> column == Column.LIMIT);
        }

        /** How many times better Ferry is while nobody scrapes its metrics. */
        OptionalDouble costOfScraping() {
            return against(column -> column == Column.FERRY_SCRAPED);
        }

        private OptionalDouble against(Predicate<Column> rivals) {
            Cell ferry = cells.get(Column.FERRY);
            if (ferry == null) {
                return OptionalDouble.empty();
            }
            return cells.entrySet().stream()
                    .filter(entry -> rivals.test(entry.getKey()))
                    .mapToDouble(entry -> merit(ferry) / merit(entry.getValue()))
                    .min();
        }

        /** Returns a number that is higher for a better cell. */
        private double merit(Cell cell) {
            return isCost ? 1 / cell.figure() : cell.figure();
        }
    }

    private final Map<String, Line> lines = new LinkedHashMap<>();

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
        Line line = line(row);
        line.cells()
                .merge(column, new Cell(figure, mark), (old, cell) -> line.merit(cell) > line.merit(old) ? cell : old);
    }

    /** Offers each row's figure to that column, with no mark. */
    public ObjDoubleConsumer<String> column(Column column) {
        return (row, figure) -> offer(row, column, figure, "");
    }

    Collection<Line> lines() {
        return lines.values();
    }

    Line line(String row) {
        return Objects.requireNonNull(lines.get(row), row);
    }
}
