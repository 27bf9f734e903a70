// The changes to destinations. Each asks first.
import { post } from '../lib/api.js';
import { backlogHref, describe, queueId } from '../lib/backlogs.js';
import { el } from '../lib/dom.js';
import { plural } from '../lib/format.js';
import { href } from '../lib/place.js';
import { confirmChange } from './dialogs.js';
import { field } from './parts.js';

export function create(noun) {
  return confirmChange({
    title: `New ${noun}`,
    text: `A ${noun} that you create stays, even while nothing uses it.`,
    fields: field('Name', { name: 'destination', required: true }),
    verb: 'Create',
    async act({ destination }) {
      const name = destination.value.trim();
      const created = await post('create', { kind: noun.toUpperCase(), name });
      location.hash = noun === 'queue' ? backlogHref(queueId(name)) : href('topic', { name });
      return created ? `Created the ${noun} ${name}.` : `The ${noun} ${name} was there already.`;
    },
  });
}

export function pause(id) {
  return confirmChange({
    title: 'Pause delivery?',
    text: ['Consumers get nothing more from ', describe(id), ' until it is resumed, even after a restart. Sending goes on.'],
    verb: 'Pause',
    act: () => post('pause', id).then(() => `Paused ${id.name}.`),
  });
}

export function resume(id) {
  return confirmChange({
    title: 'Resume delivery?',
    text: ['Consumers get the messages of ', describe(id), ' again.'],
    verb: 'Resume',
    act: () => post('resume', id).then(() => `Resumed ${id.name}.`),
  });
}

export function deleteBacklog({ id, depth }) {
  return confirmChange({
    title: 'Delete for good?',
    text: ['This deletes ', describe(id), `, which has ${plural(depth, 'message')}. It cannot be undone.`],
    verb: 'Delete',
    tone: 'danger',
    async act() {
      await post('delete', id);
      location.hash = href(id.kind === 'QUEUE' ? 'queues' : 'subscriptions');
      return `Deleted ${id.name}.`;
    },
  });
}

export function deleteTopic(name) {
  return confirmChange({
    title: 'Delete for good?',
    text: ['This deletes the topic ', el('b.name', name), '.'],
    verb: 'Delete',
    tone: 'danger',
    async act() {
      await post('delete-topic', { name });
      location.hash = href('topics');
      return `Deleted ${name}.`;
    },
  });
}
