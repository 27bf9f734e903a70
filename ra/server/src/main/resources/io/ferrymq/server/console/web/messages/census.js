import { get } from '../lib/api.js';
import { queryOf, selectionOf } from './jobs.js';

/** Groups one queue's dead letters by exception. That reads each of them, so it goes in steps. */
export class Census {
  groups = [];
  examined = 0;
  finished = false;
  error;

  constructor(backlog) {
    this.backlog = backlog;
  }

  /** Tells whether messages have come or gone since it began. */
  isOutOfDate({ depth, traffic }) {
    return depth !== this.backlog.depth || traffic.in !== this.backlog.traffic.in;
  }

  async take(signal, onStep) {
    let after;
    while (!this.finished) {
      try {
        const page = await get('failures', queryOf(selectionOf(this.backlog.id), after), signal);
        this.#add(page);
        after = page.next;
      } catch (error) {
        this.error = error;
      }
      this.finished = !after || Boolean(this.error);
      onStep();
    }
  }

  #add({ groups, examined }) {
    const alike = Map.groupBy([...this.groups, ...groups], group => group.exception);
    this.groups = [...alike.values()].map(parts => parts.reduce(join)).sort((one, other) => other.count - one.count);
    this.examined += examined;
  }
}

function join(earlier, later) {
  return { ...earlier, count: earlier.count + later.count, lastSentAt: Math.max(earlier.lastSentAt, later.lastSentAt) };
}
