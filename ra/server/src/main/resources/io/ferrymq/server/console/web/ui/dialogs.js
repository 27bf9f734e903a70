import { events } from '../lib/api.js';
import { el, patch } from '../lib/dom.js';
import { button, problem } from './parts.js';

const ANNOUNCEMENT_MILLIS = 8000;
let announcing;

/** Opens a modal dialog, which Escape and leaving the page close. */
export function openDialog(title, style, ...content) {
  const dialog = el(`dialog.${style}`, { 'aria-label': title, tabindex: -1 }, el('h2', title), content);
  const close = () => dialog.close();
  addEventListener('hashchange', close);
  dialog.addEventListener('close', () => {
    removeEventListener('hashchange', close);
    dialog.remove();
    // What opened the dialog may have gone meanwhile.
    if (document.activeElement === document.body) {
      document.querySelector('main').focus({ preventScroll: true });
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before a change, and resolves to whether it was tried. `act` gets the form's fields, an element for progress and
 * a signal that the operator wants it stopped. It returns a sentence on what was done.
 */
export function confirmChange({ title, text, fields, verb, tone = 'primary', act }) {
  const outcome = el('div');
  const proceed = el(`button.${tone}`, verb);
  const cancel = button('Cancel', () => dialog.close());
  const form = el('form.stack', { onsubmit: submit }, el('p', text), fields, outcome, el('div.actions', cancel, proceed));
  const dialog = openDialog(title, 'question', form);
  const closed = new AbortController();
  let work;

  function submit(event) {
    event.preventDefault();
    if (!proceed.disabled) {
      work = attempt();
    }
  }

  async function attempt() {
    cancel.focus();
    proceed.disabled = true;
    patch(outcome);
    try {
      announce(await act(form.elements, outcome, closed.signal));
      dialog.close();
    } catch (error) {
      patch(outcome, problem(error));
      proceed.disabled = false;
      if (closed.signal.aborted) {
        announce(error.message);
      }
    }
    events.dispatchEvent(new Event('changed'));
  }

  return new Promise(resolve => dialog.addEventListener('close', async () => {
    closed.abort();
    await work;
    resolve(Boolean(work));
  }));
}

function announce(sentence) {
  const region = document.getElementById('announcements');
  region?.replaceChildren(el('p', sentence));
  clearTimeout(announcing);
  announcing = setTimeout(() => region?.replaceChildren(), ANNOUNCEMENT_MILLIS);
}
