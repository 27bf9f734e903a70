import { get } from '../lib/api.js';
import { el, patch } from '../lib/dom.js';
import { bytes, time, words } from '../lib/format.js';
import { openDialog } from '../ui/dialogs.js';
import { button, empty, facts, problem, section } from '../ui/parts.js';
import { table } from '../ui/table.js';
import { move, purge, queryOf, selectionOf, sendBack } from './jobs.js';

const FIRST_BYTES = 64 * 1024;
const MOST_BYTES = 1024 * 1024;
const ENCODINGS = {
  BYTES: 'The bytes are shown in hexadecimal.',
  OBJECT: 'The serialized object is shown in hexadecimal. Nothing has deserialized it.',
};

export function failureOf(message) {
  return property(message, 'JMS_FerryFailure');
}

/** Shows a message of the list, and fetches more of its body. Its `after` is a bookmark that is not far before it. */
export function viewMessage(backlog, listed, visitor) {
  const selection = selectionOf(backlog, { ids: [listed.id] });
  const change = (label, ask, tone) => button(label, async () => await ask(selection) && dialog.close(), tone);
  const body = el('div.stack.tight');
  const dialog = openDialog('Message', 'sheet',
    el('div.actions',
      button('Close', () => dialog.close()),
      visitor.administers && [
        failureOf(listed) !== undefined && change('Send back', sendBack, 'primary'),
        change('Move', move),
        change('Purge', purge, 'risky'),
      ]),
    failure(listed), section('Body', body), section('Properties', properties(listed)), section('Headers', headers(listed)));
  const closed = new AbortController();
  dialog.addEventListener('close', () => closed.abort());

  function show({ type, size, text, complete }, more, trouble) {
    patch(body,
      el('p.quiet', `${type === 'NONE' ? 'None' : `${bytes(size)} of ${words(type)}`}. `, ENCODINGS[type],
        !complete && [' This is only its start. ', more && button('Show up to 1 MiB', more, 'plain.link')]),
      trouble && problem(trouble),
      text && el('pre', { tabindex: 0, 'aria-label': 'Body' }, text));
  }

  async function fetchBody(previewBytes) {
    try {
      const message = await find(selection, listed.after, previewBytes, closed.signal);
      show(message.body, previewBytes < MOST_BYTES && (() => fetchBody(MOST_BYTES)));
    } catch (error) {
      show(listed.body, null, error);
    }
  }

  show(listed.body);
  if (!listed.body.complete) {
    fetchBody(FIRST_BYTES);
  }
}

async function find(selection, after, previewBytes, signal) {
  let page = { next: after };
  do {
    page = await get('messages', { ...queryOf(selection, page.next), limit: 1, previewBytes }, signal);
  } while (page.messages.length === 0 && page.next);
  if (page.messages.length === 0) {
    throw new Error('The message has gone, or is with a consumer.');
  }
  return page.messages[0];
}

function failure(message) {
  const origin = property(message, 'JMS_FerryOrigin');
  return origin && section('Failure',
    el('pre.bad', failureOf(message) || 'Its consumer gave no reason.'),
    facts(['Came from', origin], ['Attempts', property(message, 'JMS_FerryAttempts')]));
}

function properties(message) {
  return message.properties.length === 0 ? empty('It has none.') : table('Properties', [
    { title: 'Name', style: 'label', cell: ({ name }) => el('code', name) },
    { title: 'Value', style: 'wide', cell: ({ value }) => el('code.exact', value) },
    { title: 'Type', style: 'whole minor quiet', cell: ({ type }) => type },
  ], message.properties, ({ name }) => name);
}

function headers(message) {
  const address = destination => destination && `${words(destination.kind)} ${destination.name}`;
  return facts(
    ['JMSMessageID', el('code', message.id)],
    ['JMSDestination', address(message.destination)],
    ['JMSTimestamp', time(message.timestamp)],
    ['JMSDeliveryMode', message.persistent ? 'persistent' : 'non-persistent'],
    ['JMSPriority', message.priority],
    ['JMSExpiration', message.expiration ? time(message.expiration) : 'never'],
    ['JMSCorrelationID', message.correlationId],
    ['JMSReplyTo', address(message.replyTo)],
    ['JMSType', message.type],
    ['JMSXDeliveryCount', message.deliveryCount],
    ['Due', message.dueAt > 0 && time(message.dueAt)]);
}

function property(message, name) {
  return message.properties.find(candidate => candidate.name === name)?.value;
}
