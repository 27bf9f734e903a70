import { backlogLink, holdsDeadLetters, isQueue, keyOf, topicLink } from '../lib/backlogs.js';
import { el } from '../lib/dom.js';
import { bytes, count, duration, figure, NONE, words } from '../lib/format.js';
import { create } from '../ui/changes.js';
import { listing } from '../ui/listing.js';
import { badge, button, heading } from '../ui/parts.js';
import { table } from '../ui/table.js';

const COLUMNS = [
  { title: 'Name', style: 'wide', order: 'NAME', cell: name },
  { title: 'Depth', style: 'number', order: 'DEPTH', cell: row => quietIfZero(row.depth, count) },
  { title: 'Oldest', style: 'number', order: 'AGE', cell: row => quietIfZero(row.oldestAgeMillis, age) },
  { title: 'Consumers', style: 'number minor', order: 'CONSUMERS', cell: row => quietIfZero(row.consumers, count) },
  { title: 'In/s', style: 'number minor', order: 'IN_RATE', cell: row => quietIfZero(row.traffic.inPerSecond, figure) },
  { title: 'Out/s', style: 'number minor', order: 'OUT_RATE', cell: row => quietIfZero(row.traffic.outPerSecond, figure) },
  { title: 'Size', style: 'number minor', order: 'BYTES', cell: row => quietIfZero(row.bytes, bytes) },
];

export function queues(context) {
  return [
    heading('Queues', context.visitor.administers && button('New queue', () => create('queue'))),
    backlogListing(context, { scope: 'QUEUES' }, 'There are no queues. One is made when it is first used.'),
  ];
}

export function subscriptions(context) {
  return [heading('Subscriptions'), backlogListing(context, { scope: 'SUBSCRIPTIONS' }, 'Nobody subscribes to a topic.')];
}

export function backlogListing(context, fixed, none) {
  return listing(context, { source: 'backlogs', fixed, none, filter: 'Filter by name', render: backlogTable }).element;
}

export function backlogTable(rows, sorting) {
  return table('Queues and subscriptions', COLUMNS, rows, row => keyOf(row.id), sorting);
}

export function age(millis) {
  return millis ? duration(millis) : NONE;
}

function name({ id, source, paused, depth, consumers }) {
  return [
    backlogLink(id),
    id.kind === 'TEMPORARY_QUEUE' && badge('temporary'),
    paused && badge('paused', 'warn'),
    depth > 0 && (holdsDeadLetters(id) ? badge('dead letters', 'bad') : consumers === 0 && badge('no consumer')),
    !isQueue(id) && el('div.quiet', `${words(id.kind)} to `, topicLink(source.name),
      id.clientId && [', of ', el('span.name', id.clientId)]),
  ];
}

function quietIfZero(value, format) {
  return el(value ? 'span' : 'span.quiet', format(value));
}
