// How the console names queues and subscriptions, and links to them.
import { el } from './dom.js';
import { words } from './format.js';
import { href } from './place.js';

export function queueId(name) {
  return { kind: 'QUEUE', name, clientId: '' };
}

export function isQueue(id) {
  return id.kind.endsWith('QUEUE');
}

export function holdsDeadLetters(id) {
  return id.kind === 'QUEUE' && id.name.startsWith('DLQ.');
}

export function keyOf(id) {
  return JSON.stringify([id.kind, id.name, id.clientId]);
}

export function backlogHref(id, more) {
  return href(isQueue(id) ? 'queue' : 'subscription', { ...id, kind: id.kind !== 'QUEUE' && id.kind, ...more });
}

export function backlogLink(id) {
  return el('a.name', { href: backlogHref(id) }, id.kind === 'PLAIN_SUBSCRIPTION' && 'subscription no. ', id.name);
}

export function topicLink(name) {
  return el('a.name', { href: href('topic', { name }) }, name);
}

/** Gives words for a sentence: the queue **orders**. */
export function describe(id) {
  return [`the ${words(id.kind)} `, el('b.name', id.name), id.clientId && [' of the client ', el('b.name', id.clientId)]];
}
