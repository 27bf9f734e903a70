// Shows the log-in form or the console, whichever the broker asks for.
import { events, get, RETRY_MILLIS } from './lib/api.js';
import { el } from './lib/dom.js';
import { problem } from './ui/parts.js';
import { frame } from './frame.js';
import { logInForm } from './log-in.js';

let shown = new AbortController();

function show(view) {
  shown.abort();
  shown = new AbortController();
  document.body.replaceChildren(view(shown.signal));
  document.querySelector('[autofocus]')?.focus();
}

async function enter() {
  try {
    const visitor = await get('visitor');
    show(signal => frame(visitor, signal));
  } catch (error) {
    if (error.status !== 401) {
      show(() => el('main.alone', problem(error)));
      setTimeout(enter, RETRY_MILLIS);
    }
  }
}

events.addEventListener('logged-out', event => show(() => logInForm(event.detail, enter)));
enter();
