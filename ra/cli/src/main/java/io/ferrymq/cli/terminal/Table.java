package io.ferrymq.cli.terminal;

import io.ferrymq.protocol.support.Text;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays rows out in columns. Each row is one line, whatever its cells hold, and an empty cell shows a dash. */
public final class Table<T> {
    /** A longer cell is shown whole, but moves only its own row. */
    private static final int WIDEST_COLUMN = 100;

    private static final int LONGEST_GLIMPSE = 60;
    private static final String GAP = "  ";
    private static final Set<UnicodeScript> DOUBLE_WIDTH =
            EnumSet.of(UnicodeScript.HAN, UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL);

    private record Column<T>(String heading, boolean flushRight, Function<T, @Nullable Object> cell) {}

    private final List<Column<T>> columns = new ArrayList<>();

    public Table<T> text(String heading, Function<T, @Nullable Object> cell) {
        columns.add(new Column<>(heading, false, cell));
        return this;
    }

    public Table<T> number(String heading, Function<T, @Nullable Object> cell) {
        columns.add(new Column<>(heading, true, cell));
        return this;
    }

    /** Returns the start of a long text, for a cell that is only a glimpse. */
    public static @Nullable String shortened(@Nullable String text) {
        return text == null || text.codePointCount(0, text.length()) <= LONGEST_GLIMPSE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_GLIMPSE - 3)) + "...";
    }

    /** Leaves the headings out if all of them are empty. */
    public void print(List<T> rows, Output out) {
        List<List<String>> lines = new ArrayList<>();
        if (columns.stream().anyMatch(column -> !column.heading().isEmpty())) {
            lines.add(columns.stream().map(Column::heading).toList());
        }
        for (T row : rows) {
            lines.add(columns.stream()
                    .map(column -> show(column.cell().apply(row)))
                    .toList());
        }
        int[] widths = new int[columns.size()];
        for (List<String> cells : lines) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], Math.min(widthOf(cells.get(i)), WIDEST_COLUMN));
            }
        }
        lines.forEach(cells -> out.line(layOut(cells, widths)));
    }

    private String layOut(List<String> cells, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String cell = cells.get(i);
            String padding = " ".repeat(Math.max(widths[i] - widthOf(cell), 0));
            line.append(columns.get(i).flushRight() ? padding + cell : cell + padding)
                    .append(GAP);
        }
        return line.toString().stripTrailing();
    }

    private static String show(@Nullable Object value) {
        String text = value == null ? "" : value.toString();
        return text.isEmpty() ? "-" : Text.visible(text);
    }

    private static int widthOf(String cell) {
        int width = 0;
        for (int at = 0; at < cell.length(); at = cell.offsetByCodePoints(at, 1)) {
            width += widthOf(cell.codePointAt(at));
        }
        return width;
    }

    private static int widthOf(int codePoint) {
        if (codePoint < 0x80) {
            return 1;
        }
        if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
            return 0;
        }
        return DOUBLE_WIDTH.contains(UnicodeScript.of(codePoint)) ? 2 : 1;
    }
}
