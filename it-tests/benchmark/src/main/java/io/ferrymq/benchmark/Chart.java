package io.ferrymq.benchmark;

import io.ferrymq.benchmark.Summary.Standing;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/**
 * An SVG with a bar for each row's ratio to the best peer, and a mark at its target. The scale is logarithmic, and the
 * bars start at 1, so that half as fast is as long as twice as fast. It follows the reader's light or dark scheme.
 */
final class Chart {
    private static final int WIDTH = 792;
    private static final int PLOT_LEFT = 230;
    private static final int PLOT_RIGHT = 640;
    private static final int PLOT_TOP = 84;
    private static final int ROW_HEIGHT = 24;
    private static final int MOST_GRID_LINES = 8;

    private static final String HEAD = """
            <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img">
            <title>Ferry ÷ best peer: %3$s</title>
            <style>
            svg { --paper: #fff; --ink: #1f2328; --grid: #d1d9e0; --met: #0969da; --short: #d4760a; }
            @media (prefers-color-scheme: dark) {
              svg { --paper: #0d1117; --ink: #e6edf3; --grid: #3d444d; --met: #4493f8; --short: #e3923b; }
            }
            text { font: 13px system-ui, sans-serif; fill: var(--ink); }
            .heading { font-size: 16px; font-weight: 600; }
            .paper { fill: var(--paper); } .grid { fill: var(--grid); } .mark { fill: var(--ink); }
            .met { fill: var(--met); } .short { fill: var(--short); }
            </style>
            <rect class="paper" width="%1$d" height="%2$d"/>
            <text class="heading" x="16" y="26">Ferry ÷ best peer: %3$s</text>
            <rect class="met" x="16" y="40" width="12" height="12"/><text x="34" y="51">met</text>
            <rect class="short" x="80" y="40" width="12" height="12"/><text x="98" y="51">not met</text>
            <rect class="mark" x="170" y="37" width="3" height="18"/><text x="180" y="51">target</text>
            """;
    private static final String GRID_LINE = """
            <rect class="grid" x="%1$.1f" y="%2$d" width="1" height="%3$d"/>\
            <text x="%1$.1f" y="%2$d" dy="-6" text-anchor="middle">%4$s×</text>
            """;
    private static final String ROW = """
            <g transform="translate(0 %d)">
              <text x="16" y="16">%s</text>
              <rect class="%s" x="%.1f" y="5" width="%.1f" height="14"/>
              <rect class="mark" x="%.1f" y="2" width="3" height="20"/>
              <text x="%d" y="16" dx="58" text-anchor="end">%s</text>%s
            </g>
            """;
    private static final String AT_LIMIT = "<text x=\"" + (PLOT_RIGHT + 64) + "\" y=\"16\">at the limit</text>";

    private final String title;
    private final List<Standing> standings;
    private final int leftDoublings;
    private final int rightDoublings;

    Chart(String title, List<Standing> standings) {
        this.title = title;
        this.standings = standings;
        DoubleSummaryStatistics range = standings.stream()
                .flatMapToDouble(standing -> DoubleStream.of(1, 2, standing.ratio(), standing.target()))
                .map(Chart::doublings)
                .summaryStatistics();
        leftDoublings = (int) Math.floor(range.getMin());
        rightDoublings = (int) Math.ceil(range.getMax());
    }

    String toSvg() {
        int plotHeight = standings.size() * ROW_HEIGHT;
        StringBuilder svg = new StringBuilder(fill(HEAD, WIDTH, PLOT_TOP + plotHeight + 12, title));
        int step = 1 + (rightDoublings - leftDoublings) / (MOST_GRID_LINES + 1);
        for (int doublings = leftDoublings / step * step; doublings <= rightDoublings; doublings += step) {
            String label = doublings < 0 ? "1/" + (1L << -doublings) : Long.toString(1L << doublings);
            svg.append(fill(GRID_LINE, x(Math.pow(2, doublings)), PLOT_TOP, plotHeight, label));
        }
        for (int row = 0; row < standings.size(); row++) {
            svg.append(row(standings.get(row), PLOT_TOP + row * ROW_HEIGHT));
        }
        return svg.append("</svg>\n").toString();
    }

    private String row(Standing standing, int top) {
        double start = x(Math.min(1, standing.ratio()));
        return fill(
                ROW,
                top,
                standing.row(),
                standing.isMet() ? "met" : "short",
                start,
                x(Math.max(1, standing.ratio())) - start,
                x(standing.target()) - 1,
                PLOT_RIGHT,
                Summary.multiple(standing.ratio()),
                standing.isMet() && standing.ratio() < standing.target() ? AT_LIMIT : "");
    }

    private double x(double ratio) {
        double share = (doublings(ratio) - leftDoublings) / (rightDoublings - leftDoublings);
        return PLOT_LEFT + share * (PLOT_RIGHT - PLOT_LEFT);
    }

    private static double doublings(double ratio) {
        return Math.log(ratio) / Math.log(2);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Its annotation is not on the class path.
    private static String fill(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
