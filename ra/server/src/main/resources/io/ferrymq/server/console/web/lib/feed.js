import { events, get } from './api.js';

const PERIOD_MILLIS = 2000;

/** Asks the broker one question again and again, and at once after a change, until the signal ends it. */
export class Feed extends EventTarget {
  /** The latest answer. It outlasts a lost connection, but not a refusal. */
  data;
  error;
  #name;
  #parameters;
  #signal;
  #whileHidden;
  #round = new AbortController();

  constructor(name, parameters, signal, { whileHidden = false } = {}) {
    super();
    this.#name = name;
    this.#signal = signal;
    this.#whileHidden = whileHidden;
    events.addEventListener('changed', () => this.ask(), { signal });
    document.addEventListener('visibilitychange', () => document.hidden || this.ask(), { signal });
    this.ask(parameters);
  }

  /** Calls the listener now, and after each answer or failure. */
  watch(listener, signal = this.#signal) {
    this.addEventListener('update', listener, { signal });
    listener();
  }

  /** Asks now, in place of any question that is under way. */
  async ask(parameters = this.#parameters) {
    this.#parameters = parameters;
    this.#round.abort();
    this.#round = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#round.signal]);
    const outcome = await get(this.#name, parameters, signal)
      .then(data => ({ data, error: null }), error => ({ data: error.status === 0 ? this.data : null, error }));
    if (!signal.aborted) {
      setTimeout(() => signal.aborted || (document.hidden && !this.#whileHidden) || this.ask(), PERIOD_MILLIS);
      Object.assign(this, outcome).redraw();
    }
  }

  redraw() {
    this.dispatchEvent(new Event('update'));
  }
}
