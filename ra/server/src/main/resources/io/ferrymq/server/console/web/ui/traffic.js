// The depth and the rates, which the broker and each backlog have alike.
import { el } from '../lib/dom.js';
import { bytes, count, figure } from '../lib/format.js';
import { chart } from './chart.js';

export function trafficTiles({ depth, bytes: size, delayed, traffic }) {
  return [
    { label: 'Depth', value: count(depth), note: [bytes(size), delayed > 0 && el('div', `${count(delayed)} delayed`)] },
    { label: 'In / second', value: figure(traffic.inPerSecond), note: `${count(traffic.in)} in all` },
    { label: 'Out / second', value: figure(traffic.outPerSecond), note: `${count(traffic.out)} in all` },
  ];
}

export function trafficCharts(history, signal) {
  const charts = el('div.columns',
    chart('Messages per second', history, signal, [
      { label: 'In', color: 'first', value: data => data.traffic.inPerSecond },
      { label: 'Out', color: 'second', value: data => data.traffic.outPerSecond },
    ]),
    chart('Depth', history, signal, [
      { label: 'All', color: 'first', value: data => data.depth },
      { label: 'In flight', color: 'second', value: data => data.inFlight },
    ]));
  history.feed.watch(() => charts.hidden = !history.feed.data, signal);
  return charts;
}
