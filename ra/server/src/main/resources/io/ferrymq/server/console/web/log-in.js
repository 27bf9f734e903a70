import { logIn } from './lib/api.js';
import { el } from './lib/dom.js';
import { field, problem } from './ui/parts.js';

export function logInForm(note, enter) {
  document.title = 'Log in · Ferry';
  const outcome = el('div', note && el('p.notice', { role: 'status' }, note));

  async function submit(event) {
    event.preventDefault();
    const { user, password } = event.target.elements;
    try {
      await logIn(user.value.trim(), password.value);
      enter();
    } catch (error) {
      outcome.replaceChildren(problem(error));
      password.select();
    }
  }

  return el('main.alone',
    el('form.card.stack', { onsubmit: submit },
      el('h1.brand', el('img', { src: 'ferry.svg', alt: '' }), 'Log in to Ferry'),
      outcome,
      field('User', { name: 'user', required: true, autofocus: true, autocomplete: 'username', autocapitalize: 'none' }),
      field('Password', { name: 'password', type: 'password', required: true, autocomplete: 'current-password' }),
      el('button.primary', 'Log in')));
}
