import { topicLink } from '../lib/backlogs.js';
import { el } from '../lib/dom.js';
import { count } from '../lib/format.js';
import { create, deleteTopic } from '../ui/changes.js';
import { listing } from '../ui/listing.js';
import { badge, button, heading } from '../ui/parts.js';
import { table } from '../ui/table.js';
import { backlogListing } from './backlogs.js';

const COLUMNS = [
  { title: 'Topic or pattern', style: 'wide', cell: row => [topicLink(row.name), row.created && badge('created')] },
  { title: 'Subscriptions', style: 'number', cell: row => count(row.subscriptions) },
  { title: 'Consumers', style: 'number minor', cell: row => count(row.consumers) },
  { title: 'Depth', style: 'number', cell: row => count(row.depth) },
];

export function topics(context) {
  return [
    heading('Topics', context.visitor.administers && button('New topic', () => create('topic'))),
    listing(context, {
      source: 'topics',
      filter: 'Filter by name',
      none: 'No topic has a subscription, and none has been created.',
      render: rows => table('Topics', COLUMNS, rows, row => row.name),
    }).element,
  ];
}

export function topic(context) {
  const { parameters: { name = '' }, visitor } = context;
  return [
    heading(name, visitor.administers && button('Delete', () => deleteTopic(name), 'risky')),
    el('p.subtitle', 'Topic. Its messages wait in its subscriptions, and in those to patterns that match it.'),
    backlogListing(context, { scope: 'SUBSCRIPTIONS', topic: name }, 'Nobody subscribes to exactly this name.'),
  ];
}
