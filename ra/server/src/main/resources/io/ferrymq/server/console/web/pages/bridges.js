import { backlogHref } from '../lib/backlogs.js';
import { el } from '../lib/dom.js';
import { Feed } from '../lib/feed.js';
import { count, NONE, time, words } from '../lib/format.js';
import { badge, heading, live, noneFor, section } from '../ui/parts.js';
import { table } from '../ui/table.js';
import { age } from './backlogs.js';

const TONES = { CONNECTING: 'warn', UP: 'good', DOWN: 'bad' };
const COLUMNS = [
  { title: 'Route', style: 'wide', cell: route },
  { title: 'Since', style: 'whole minor', cell: row => time(row.since) },
  { title: 'Waiting', style: 'number', cell: ({ backlog }) => backlog ? el('a', { href: backlogHref(backlog.id) }, count(backlog.depth)) : NONE },
  { title: 'Oldest', style: 'number minor', cell: ({ backlog }) => age(backlog?.oldestAgeMillis) },
  { title: 'Forwarded', style: 'number', cell: row => count(row.forwarded) },
];

export function bridges({ signal, visitor }) {
  return [
    heading('Bridges'),
    el('p.subtitle', 'To hold a route back, pause the queue or subscription that it takes from. A pull’s is at the far end.'),
    live(new Feed('bridges', {}, signal), routes => routes.length > 0
      ? [...Map.groupBy(routes, row => row.bridge)].map(bridge)
      : noneFor(visitor, 'The broker’s file declares no bridge.')),
  ];
}

function bridge([name, routes]) {
  return section(name,
    el('p.quiet.name', routes[0].farEnd),
    table(`Routes of ${name}`, COLUMNS, routes, row => JSON.stringify([row.direction, row.source])));
}

function route({ direction, source, target, selector, state, backlog, lastError, lastErrorAt }) {
  return [
    `${direction === 'push' ? 'Push' : 'Pull'} the ${words(source.kind)} `, el('span.name.strong', source.name),
    target.name !== source.name && [' to ', el('span.name.strong', target.name)],
    badge(words(state), TONES[state]), backlog?.paused && badge('paused', 'warn'),
    selector && el('div.quiet', 'Where ', el('span.name', selector)),
    lastError && (state === 'DOWN'
      ? el('div.bad.detail.name', lastError)
      : el('div.quiet.detail.name', `Last failed ${time(lastErrorAt)}: ${lastError}`)),
  ];
}
