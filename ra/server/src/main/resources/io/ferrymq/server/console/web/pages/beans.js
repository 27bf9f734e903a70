import { backlogLink, keyOf } from '../lib/backlogs.js';
import { el } from '../lib/dom.js';
import { Feed } from '../lib/feed.js';
import { count, duration, time } from '../lib/format.js';
import { badge, heading, live, noneFor } from '../ui/parts.js';
import { table } from '../ui/table.js';

const STATES = { RUNNING: ['running', 'good'], PAUSED: ['paused', 'warn'], PROBING: ['paused after failures', 'bad'] };
const COLUMNS = [
  { title: 'Bean', style: 'wide', cell: bean },
  { title: 'Sessions', style: 'number minor', cell: ({ report }) => `${report.activeSessions} of ${report.maxSessions}` },
  { title: 'Handled', style: 'number', cell: ({ report }) => count(report.handled) },
  { title: 'Failed', style: 'number', cell: ({ report }) => count(report.failed) },
  { title: 'Mean call', style: 'number minor', cell: ({ report }) => duration(report.meanLatencyMillis) },
  { title: 'Longest', style: 'number minor', cell: ({ report }) => duration(report.maxLatencyMillis) },
];

export function beans({ signal, visitor }) {
  return [
    heading('Message-driven beans'),
    el('p.subtitle', 'To hold a bean back, pause the queue or subscription that it consumes.'),
    live(new Feed('beans', {}, signal), all => all.length > 0 ? beanTable(all) : noneFor(visitor, 'No bean is connected to this broker.')),
  ];
}

export function beanTable(rows) {
  return table('Beans', COLUMNS, rows, row => `${row.connectionId} ${row.report.name} ${keyOf(row.backlog)}`);
}

function bean({ address, backlog, report }) {
  return [
    el('span.name.strong', report.name), badge(...STATES[report.state]),
    el('div.quiet', 'Consumes ', backlogLink(backlog), address === 'embedded' ? ', in this server' : `, from ${address}`),
    report.lastFailure && el('div.bad.detail.name', `${time(report.lastFailureAt)} ${report.lastFailure}`),
  ];
}
