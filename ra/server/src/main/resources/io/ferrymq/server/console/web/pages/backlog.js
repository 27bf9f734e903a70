// The page of one queue or subscription.
import { backlogHref, holdsDeadLetters, isQueue, keyOf, queueId, topicLink } from '../lib/backlogs.js';
import { el } from '../lib/dom.js';
import { Feed } from '../lib/feed.js';
import { count, plural, sentenceCase, words } from '../lib/format.js';
import { History } from '../lib/history.js';
import { href } from '../lib/place.js';
import { messageBrowser } from '../messages/browser.js';
import { move, purge, selectionOf, sendBack } from '../messages/jobs.js';
import { deleteBacklog, pause, resume } from '../ui/changes.js';
import { button, heading, live, section, tiles, whenAnswered } from '../ui/parts.js';
import { trafficCharts, trafficTiles } from '../ui/traffic.js';
import { age } from './backlogs.js';
import { beanTable } from './beans.js';
import { policyTable } from './policies.js';

export function backlog(context) {
  const { parameters: { kind = 'QUEUE', name = '', clientId = '' }, visitor, signal } = context;
  const id = { kind, name, clientId };
  const feed = new Feed('backlog', id, signal);
  const messages = section('Messages', messageBrowser(id, context));
  feed.watch(() => messages.hidden = !feed.data);
  return [
    heading(name, visitor.administers && whenAnswered(feed, changes)),
    live(feed, data => [subtitle(data), diagnosis(data), figures(data)]),
    !holdsDeadLetters(id) && trafficCharts(new History(feed), signal),
    whenAnswered(new Feed('beans', {}, signal), all => {
      const own = all.filter(bean => keyOf(bean.backlog) === keyOf(id));
      return own.length > 0 && section('Beans', beanTable(own));
    }),
    whenAnswered(new Feed('policy', id, signal), lines => lines.length > 0 && section('Policy', policyTable(lines))),
    messages,
  ];
}

function changes(data) {
  const { id } = data;
  return el('div.actions',
    holdsDeadLetters(id) && button('Send back all', () => sendBack(selectionOf(id))),
    data.paused ? button('Resume', () => resume(id), 'primary') : button('Pause', () => pause(id)),
    button('Move all', () => move(selectionOf(id))),
    button('Purge all', () => purge(selectionOf(id)), 'risky'),
    ['QUEUE', 'DURABLE_SUBSCRIPTION'].includes(id.kind) && button('Delete', () => deleteBacklog(data), 'risky'));
}

function subtitle({ id, source, selector }) {
  if (holdsDeadLetters(id)) {
    return el('p.subtitle', 'Dead-letter queue. ', el('a', { href: href('dead-letters', { text: id.name }) }, 'Group by exception'));
  }
  return el('p.subtitle', sentenceCase(words(id.kind)),
    !isQueue(id) && [' to ', topicLink(source.name)],
    id.clientId && [', of the client ', el('span.name', id.clientId)],
    selector && [', for ', el('code', selector)]);
}

/** Says why the messages are not going anywhere, where the figures show it. */
function diagnosis({ id, paused, consumers, depth, delayed, inFlight, traffic, oldestAgeMillis }) {
  const ready = depth - delayed - inFlight;
  const notice = text => el('p.notice.warn', { 'data-key': 'diagnosis' }, text);
  if (paused) {
    return notice('Delivery is paused. Messages wait here until it is resumed.');
  }
  if (ready <= 0 || holdsDeadLetters(id)) {
    return null;
  }
  if (consumers === 0) {
    return notice('Messages are waiting, and nothing is consuming them.');
  }
  if (oldestAgeMillis < 10_000) {
    return null;
  }
  if (traffic.outPerSecond === 0) {
    return notice(inFlight > 0
      ? `Its consumers hold ${plural(inFlight, 'message')}, and have acknowledged none lately. They may be stuck, or in a long transaction.`
      : 'Its consumers take nothing. They may be stopped or paused, or their selectors may not match.');
  }
  return traffic.inPerSecond > 1.1 * traffic.outPerSecond && notice('Messages arrive faster than they are consumed.');
}

function figures(data) {
  const { traffic } = data;
  return tiles(
    ...trafficTiles(data),
    {
      label: 'Oldest', value: age(data.oldestAgeMillis),
      note: [`${count(traffic.expired)} expired`, traffic.dropped > 0 && el('div.bad', `${count(traffic.dropped)} dropped`)],
    },
    { label: 'Consumers', value: count(data.consumers), note: `${count(data.inFlight)} in flight` },
    data.deadLetterQueue ? {
      label: 'Dead letters', value: count(data.deadLetters), note: `${count(traffic.deadLettered)} in all`,
      tone: data.deadLetters > 0 && 'bad', href: data.deadLetters > 0 && backlogHref(queueId(data.deadLetterQueue)),
    } : { label: 'Removed', value: count(traffic.removed), note: 'by operators' });
}
