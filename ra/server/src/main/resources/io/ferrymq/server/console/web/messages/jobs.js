// The changes to messages. Each asks first, and is then driven from here step by step, so that it can be stopped.
import { post } from '../lib/api.js';
import { describe } from '../lib/backlogs.js';
import { el, patch } from '../lib/dom.js';
import { count, plural } from '../lib/format.js';
import { confirmChange } from '../ui/dialogs.js';
import { field } from '../ui/parts.js';

/** Chooses messages: all of a backlog's, unless a `selector`, some `ids` or an `exception` narrow that down. */
export function selectionOf(backlog, conditions) {
  return { backlog, selector: '', ids: [], exception: '', ...conditions };
}

/** Gives a selection, and where to go on from, as a query. */
export function queryOf({ backlog, selector, ids, exception }, after) {
  return { ...backlog, selector, id: ids[0] ?? '', exception, ...after };
}

export function purge(selection) {
  return confirmChange({
    title: 'Purge for good?',
    text: ['This deletes ', inWords(selection), '. It cannot be undone.'],
    verb: 'Purge',
    tone: 'danger',
    act: (fields, ...watch) => run({ action: 'PURGE', selection, target: '' }, 'Purged', ...watch),
  });
}

export function move(selection) {
  return confirmChange({
    title: 'Move to another queue?',
    text: ['This moves ', inWords(selection), ' to the end of another queue.'],
    fields: field('To the queue', { name: 'queue', required: true }),
    verb: 'Move',
    act: ({ queue }, ...watch) => run({ action: 'MOVE', selection, target: queue.value.trim() }, 'Moved', ...watch),
  });
}

export function sendBack(selection) {
  return confirmChange({
    title: 'Send back?',
    text: ['This takes ', inWords(selection), ' back to the queue or subscription of origin, for a new round of attempts.'],
    verb: 'Send back',
    act: (fields, ...watch) => run({ action: 'REDRIVE', selection, target: '' }, 'Sent back', ...watch),
  });
}

function inWords({ backlog, selector, ids, exception }) {
  if (ids.length > 0) {
    return ['the message ', el('code', ids[0]), ' from ', describe(backlog)];
  }
  return [
    'every waiting message of ', describe(backlog),
    exception && [' that failed with ', el('code', exception)],
    selector && [exception ? ' and' : ' that', ' matches ', el('code', selector)],
  ];
}

async function run(job, done, display, stop) {
  const warn = event => event.preventDefault();
  let progress = await post('begin', job);
  const { jobId } = progress;
  const summary = () => `${done} ${plural(progress.changed, 'message')}.`;
  addEventListener('beforeunload', warn);
  try {
    while (!progress.finished && !stop.aborted) {
      patch(display, el('progress', { max: progress.total, value: progress.examined, 'aria-label': 'Progress' }),
        el('p.quiet', `${summary()} Looked at ${count(progress.examined)} of ${count(progress.total)}.`));
      progress = await post('advance', { jobId });
    }
    if (!progress.finished) {
      await post('cancel', { jobId });
      return `Stopped. ${summary()}`;
    }
  } catch (error) {
    throw new Error(progress.changed ? `${error.message} Before that: ${summary()}` : error.message);
  } finally {
    removeEventListener('beforeunload', warn);
  }
  if (progress.skipped > 0) {
    throw new Error(`${summary()} ${count(progress.skipped)} had to stay. ${progress.skipReason}`);
  }
  return summary();
}
