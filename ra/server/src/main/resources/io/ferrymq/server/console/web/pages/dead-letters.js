import { events } from '../lib/api.js';
import { backlogHref, backlogLink, keyOf } from '../lib/backlogs.js';
import { el } from '../lib/dom.js';
import { count, plural, time } from '../lib/format.js';
import { Census } from '../messages/census.js';
import { purge, selectionOf, sendBack } from '../messages/jobs.js';
import { listing } from '../ui/listing.js';
import { button, empty, heading, problem } from '../ui/parts.js';
import { table } from '../ui/table.js';

/** A longer queue is grouped again only when the operator asks, or has changed something. */
const MOST_REGROUPED = 1000;
const MOST_GROUPS_SHOWN = 50;

export function deadLetters(context) {
  const { visitor, signal } = context;
  const censuses = new Map();
  /** One census at a time leaves the browser's other connections free. */
  let pending = Promise.resolve();
  let changedAt = 0;
  const { element, feed } = listing(context, {
    source: 'backlogs',
    fixed: { scope: 'DEAD_LETTER_QUEUES' },
    limit: 10,
    filter: 'Filter by queue',
    none: 'There are no dead letters. A message comes here when it has used up its attempts.',
    render: rows => rows.map(queue),
  });
  events.addEventListener('changed', () => changedAt = performance.now(), { signal });

  function begin(backlog) {
    const entry = { census: new Census(backlog), earlier: censuses.get(backlog.id.name)?.census, at: performance.now() };
    censuses.set(backlog.id.name, entry);
    pending = pending.then(() => entry.census.take(signal, () => feed.redraw()));
    return entry;
  }

  function entryFor(backlog) {
    const entry = censuses.get(backlog.id.name);
    const due = entry?.census.finished && entry.census.isOutOfDate(backlog)
      && (backlog.depth <= MOST_REGROUPED || entry.at < changedAt);
    return entry && !due ? entry : begin(backlog);
  }

  function queue(backlog) {
    const { census, earlier } = entryFor(backlog);
    const { groups } = census.examined === 0 && !census.finished && earlier ? earlier : census;
    const again = button('Group again', () => begin(backlog), 'plain.link');
    return el('section.stack.tight', { 'data-key': keyOf(backlog.id) },
      el('div.heading', el('h2', backlogLink(backlog.id), el('span.quiet', ` ${plural(backlog.depth, 'message')}`)),
        visitor.administers && button('Send back all', () => sendBack(selectionOf(backlog.id)))),
      groups.length > 0 && table(`Exceptions in ${backlog.id.name}`, columns(backlog.id, visitor),
        groups.slice(0, MOST_GROUPS_SHOWN), group => group.exception),
      groups.length > MOST_GROUPS_SHOWN && el('p.quiet', `These are the ${MOST_GROUPS_SHOWN} largest groups.`),
      state(census, backlog, again));
  }

  return [heading('Dead letters'), element];
}

function state(census, backlog, again) {
  if (!census.finished) {
    return el('p.quiet.loading', `Grouping… read ${count(census.examined)} of ${count(backlog.depth)}.`);
  }
  if (census.error) {
    return [problem(census.error), el('p', again)];
  }
  if (census.isOutOfDate(backlog)) {
    return el('p.quiet', 'Messages have come or gone since these were grouped. ', again);
  }
  return census.groups.length === 0 && empty('No message that waits here has a failure on it.');
}

function columns(id, visitor) {
  const exception = group => [
    el('a.name.strong', { href: backlogHref(id, { exception: group.exception }) }, group.exception),
    el('div.quiet.excerpt', group.exampleFailure.replace(group.exception, '').replace(/^: /, '')),
  ];
  const changes = group => el('div.actions',
    button('Send back', () => sendBack(selectionOf(id, { exception: group.exception })), 'primary'),
    button('Purge', () => purge(selectionOf(id, { exception: group.exception })), 'risky'));
  return [
    { title: 'Exception', style: 'wide', cell: exception },
    { title: 'Count', style: 'number', cell: group => count(group.count) },
    { title: 'Latest sent', style: 'whole minor', cell: group => time(group.lastSentAt) },
    visitor.administers && { title: 'Change', style: 'changes', cell: changes },
  ].filter(Boolean);
}
