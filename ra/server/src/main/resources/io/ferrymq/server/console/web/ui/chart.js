import uPlot from '../uplot/uPlot.esm.js';
import { el, patch } from '../lib/dom.js';
import { clock, compact, figure, NONE } from '../lib/format.js';

const HEIGHT = 170;
const SHORTEST_SECONDS = 60;
const FONT = '12px Inter, system-ui, sans-serif';
const STEPS = [...Array(12).keys()].flatMap(power => [1, 2, 5].map(digit => digit * 10 ** power));

/** Draws a history. Each line has a `label`, the name of a `color`, and a function for its `value` in a sample. */
export function chart(title, history, signal, lines) {
  const legend = el('span.legend');
  const area = el('div.plot', { role: 'img', 'aria-label': `A chart of: ${title}` });

  /** The legend gives the figures under the pointer, or else the latest. */
  function drawLegend({ cursor: { idx }, data: [times, ...values] }) {
    patch(legend, idx != null && times[idx] && el('span.quiet', clock(times[idx] * 1000)),
      lines.map(({ label, color }, line) => {
        const value = values[line].at(idx ?? -1);
        return el(`span.${color}`, `${label} `, el('b', value == null ? NONE : figure(value)));
      }));
  }

  const columns = () => [
    history.samples.map(sample => sample.time),
    ...lines.map(({ value }) => history.samples.map(({ data }) => data ? value(data) : null)),
  ];
  const plot = new uPlot(options(lines, drawLegend), columns(), area);
  const resizing = new ResizeObserver(() => area.clientWidth && plot.setSize({ width: area.clientWidth, height: HEIGHT }));
  resizing.observe(area);
  history.feed.watch(() => plot.setData(columns()), signal);
  signal.addEventListener('abort', () => {
    resizing.disconnect();
    plot.destroy();
  });
  return el('figure.card', el('figcaption', el('h2', title), legend), area);
}

function options(lines, onLegend) {
  const color = name => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  const axis = { font: FONT, stroke: color('quiet'), ticks: { show: false }, grid: { stroke: color('line'), width: 1 } };
  return {
    width: 300,
    height: HEIGHT,
    padding: [10, 26, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    hooks: { setCursor: [onLegend], setData: [onLegend] },
    scales: {
      x: { range: ({ data: [times] }) => [Math.min(times[0], times.at(-1) - SHORTEST_SECONDS), times.at(-1)] },
      y: { range: (plot, least, most) => [0, Math.max(most * 1.1, 4)] },
    },
    axes: [
      { ...axis, size: 28, space: 80, grid: { show: false }, values: (plot, times) => times.map(time => clock(time * 1000)) },
      { ...axis, size: 42, incrs: STEPS, values: (plot, values) => values.map(compact) },
    ],
    series: [{}, ...lines.map((line, index) => ({
      stroke: color(line.color),
      fill: index === 0 ? color('wash') : null,
      dash: index === 0 ? [] : [6, 3],
      width: 2,
      points: { show: false },
    }))],
  };
}
