package io.ferrymq.benchmark;

import io.ferrymq.benchmark.Table.Cell;
import io.ferrymq.benchmark.Table.Line;
import io.ferrymq.benchmark.measure.Median;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The medians of one suite's runs, and how Ferry compares. A ratio is the median of each run's own ratio. */
record Summary(List<Table> runs) {
    /** A row is also met when Ferry comes this close to its limit. */
    private static final double SHARE_OF_LIMIT = 0.8;

    /** A row that has a target, and figures to compare. */
    record Standing(String row, double ratio, double target, boolean isAtLimit) {
        boolean isMet() {
            return ratio >= target || isAtLimit;
        }

        String verdict() {
            return ratio >= target ? "yes" : isAtLimit ? "at the limit" : "no";
        }
    }

    /** Rounds down, so that a near miss never reads as the target. */
    static String multiple(double ratio) {
        return BigDecimal.valueOf(ratio).setScale(ratio < 0.1 ? 2 : 1, RoundingMode.DOWN) + "×";
    }

    List<Standing> standings() {
        return lines().stream().flatMap(line -> standing(line).stream()).toList();
    }

    String toMarkdown() {
        List<Column> columns = Stream.of(Column.values())
                .filter(column ->
                        lines().stream().anyMatch(line -> !cells(line, column).isEmpty()))
                .toList();
        List<String> headings = new ArrayList<>(List.of("Row"));
        columns.forEach(column -> headings.add(column.heading));
        if (lines().stream().anyMatch(line -> line.target().isPresent())) {
            headings.addAll(List.of("Ferry ÷ best peer", "Target", "Met"));
        }
        List<String> alignments = new ArrayList<>(Collections.nCopies(headings.size(), "---:"));
        alignments.set(0, "---");

        return Stream.concat(
                        Stream.of(headings, alignments),
                        lines().stream().map(line -> texts(line, columns, headings.size())))
                .map(texts -> "| " + String.join(" | ", texts) + " |\n")
                .collect(Collectors.joining());
    }

    private List<String> texts(Line line, List<Column> columns, int width) {
        List<String> texts = new ArrayList<>(List.of(line.row()));
        columns.forEach(column ->
                texts.add(text(cells(line, column)) + (column == Column.FERRY_SCRAPED ? changeByScraping(line) : "")));
        line.target()
                .ifPresent(target -> texts.addAll(standing(line)
                        .map(standing -> List.of(multiple(standing.ratio()), multiple(target), standing.verdict()))
                        .orElse(List.of("", multiple(target), ""))));
        texts.addAll(Collections.nCopies(width - texts.size(), ""));
        return texts;
    }

    private String changeByScraping(Line line) {
        OptionalDouble cost = median(line, Line::costOfScraping);
        return cost.isEmpty() ? "" : String.format(Locale.ROOT, " (%.2f×)", 1 / cost.getAsDouble());
    }

    private static String text(List<Cell> cells) {
        OptionalDouble median = Median.of(cells.stream().mapToDouble(Cell::figure));
        return median.isEmpty()
                ? ""
                : (Table.format(median.getAsDouble()) + " " + cells.get(0).mark()).strip();
    }

    private Optional<Standing> standing(Line line) {
        OptionalDouble ratio = median(line, Line::ratio);
        if (ratio.isEmpty() || line.target().isEmpty()) {
            return Optional.empty();
        }
        boolean isAtLimit = median(line, Line::shareOfLimit).orElse(0) >= SHARE_OF_LIMIT;
        return Optional.of(
                new Standing(line.row(), ratio.getAsDouble(), line.target().getAsDouble(), isAtLimit));
    }

    private OptionalDouble median(Line line, Function<Line, OptionalDouble> figure) {
        return Median.of(inEachRun(line).map(figure).flatMapToDouble(OptionalDouble::stream));
    }

    private List<Cell> cells(Line line, Column column) {
        return inEachRun(line)
                .flatMap(each -> Stream.ofNullable(each.cells().get(column)))
                .toList();
    }

    private Stream<Line> inEachRun(Line line) {
        return runs.stream().map(run -> run.line(line.row()));
    }

    private Collection<Line> lines() {
        return runs.get(0).lines();
    }
}
