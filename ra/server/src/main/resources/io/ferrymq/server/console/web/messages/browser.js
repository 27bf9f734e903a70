import { events, get, RETRY_MILLIS } from '../lib/api.js';
import { holdsDeadLetters } from '../lib/backlogs.js';
import { el, patch } from '../lib/dom.js';
import { bytes, clock, count, plural, time, words } from '../lib/format.js';
import { remember } from '../lib/place.js';
import { badge, button, empty, problem } from '../ui/parts.js';
import { pager, table } from '../ui/table.js';
import { move, purge, queryOf, selectionOf, sendBack } from './jobs.js';
import { failureOf, viewMessage } from './viewer.js';

const PAGE_SIZE = 25;
const PACKAGE = /^([a-z]\w*\.)+(?=[A-Z])/;
/** The broker may come back, and a queue may come to be. */
const PASSING_STATUSES = [0, 404, 503];

/** Pages through a backlog's messages. The list holds still until the operator searches again or changes something. */
export function messageBrowser(backlog, { parameters, visitor, signal }) {
  let selection = selectionOf(backlog, { selector: parameters.selector ?? '', exception: parameters.exception ?? '' });
  /** Where each page so far begins. The first needs no bookmark. */
  let starts = [null];
  let searching = new AbortController();
  const results = el('div.stack.tight');

  async function load() {
    searching.abort();
    searching = new AbortController();
    const stop = AbortSignal.any([signal, searching.signal]);
    const messages = [];
    let examined = 0;
    let next = starts.at(-1);
    try {
      do {
        const after = next;
        const page = await get('messages', { ...queryOf(selection, after), limit: PAGE_SIZE - messages.length }, stop);
        messages.push(...page.messages.map(message => ({ ...message, after })));
        examined += page.examined;
        next = page.next;
        draw(messages, next, next && messages.length < PAGE_SIZE && `Searching… looked at ${count(examined)} so far.`);
      } while (next && messages.length < PAGE_SIZE);
    } catch (error) {
      if (!stop.aborted) {
        patch(results, problem(error));
        if (PASSING_STATUSES.includes(error.status)) {
          setTimeout(() => stop.aborted || load(), RETRY_MILLIS);
        }
      }
    }
  }

  function narrow(conditions) {
    selection = { ...selection, ...conditions };
    remember(conditions);
    turnTo([null]);
  }

  function turnTo(newStarts) {
    starts = newStarts;
    load();
  }

  function draw(messages, next, busy) {
    const narrowed = selection.selector || selection.exception;
    patch(results,
      selection.exception && el('p', 'Only those that failed with ', el('code', selection.exception), '. ',
        button('Show all', () => narrow({ exception: '' }), 'plain.link')),
      narrowed && visitor.administers && messages.length > 0 && el('div.actions', { 'data-key': 'changes' },
        holdsDeadLetters(backlog) && button('Send back all that match', () => sendBack(selection)),
        button('Move all that match', () => move(selection)),
        button('Purge all that match', () => purge(selection), 'risky')),
      messages.length > 0
        ? table('Messages', columns(backlog, visitor), messages, message => message.id)
        : !busy && empty(nothingFound(narrowed, starts.length > 1)),
      pager(busy || (messages.length > 0 && `Page ${starts.length}: ${plural(messages.length, 'message')} in order of delivery, as of ${clock(Date.now())}`),
        starts.length > 1 && (() => turnTo(starts.slice(0, -1))),
        next && !busy && (() => turnTo([...starts, next]))));
  }

  function search(event) {
    event.preventDefault();
    narrow({ selector: event.target.elements.selector.value.trim() });
  }

  events.addEventListener('changed', load, { signal });
  load();
  return [
    el('form.toolbar', { onsubmit: search },
      el('input.code', {
        type: 'search', name: 'selector', value: selection.selector, 'aria-label': 'Selector', 'aria-keyshortcuts': '/',
        placeholder: "A selector, such as region = 'north' AND total > 100", spellcheck: 'false',
      }),
      el('button', 'Search')),
    results,
  ];
}

function nothingFound(narrowed, pastFirstPage) {
  if (pastFirstPage) {
    return 'There are no more messages.';
  }
  return narrowed ? 'No waiting message matches.' : 'No message is waiting. Those that are with a consumer cannot be seen.';
}

function columns(backlog, visitor) {
  const open = message => el('button.plain.link', { onclick: () => viewMessage(backlog, message, visitor) }, time(message.timestamp));
  return [
    { title: 'Sent', style: 'whole', cell: open },
    { title: 'Body', style: 'wide', cell: ({ body }) => el('div.line', body.text ? el('code', body.text) : el('span.quiet', 'Empty')) },
    holdsDeadLetters(backlog)
      ? { title: 'Failure', style: 'wide minor', cell: message => el('div.line.bad', failureOf(message)?.replace(PACKAGE, '')) }
      : { title: 'State', style: 'whole minor', cell: state },
    { title: 'Type', style: 'whole minor', cell: ({ body }) => words(body.type) },
    { title: 'Priority', style: 'number minor', cell: message => message.priority },
    { title: 'Size', style: 'number minor', cell: message => bytes(message.size) },
  ];
}

function state({ dueAt, deliveryCount }) {
  return [
    dueAt ? `Due ${time(dueAt)}` : 'Ready',
    deliveryCount > 1 && badge(`attempt ${deliveryCount}`, 'warn'),
  ];
}
