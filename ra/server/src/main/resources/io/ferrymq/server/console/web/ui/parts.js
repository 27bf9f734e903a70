// The small pieces that pages are made of.
import { el, patch } from '../lib/dom.js';

export function heading(title, ...actions) {
  return el('div.heading', el('h1.name', title), el('div.actions', actions));
}

export function section(title, ...content) {
  return el('section.stack.tight', { 'data-key': title }, el('h2', title), content);
}

export function empty(...text) {
  return el('p.empty', text);
}

/** Stands for an empty list, which may be empty only because the visitor is not shown the rest. */
export function noneFor({ user }, ...text) {
  return empty(...text, user ? ` Only what ${user} may observe is listed.` : '');
}

export function problem(error) {
  return el('p.notice.bad', { role: 'alert' }, error.message);
}

export function badge(text, tone = '') {
  return [' ', el(`span.badge.${tone}`, text)];
}

export function button(label, onclick, tone = '') {
  return el(`button.${tone}`, { type: 'button', onclick }, label);
}

export function field(label, attributes) {
  return el('label.field', label, el('input', { spellcheck: 'false', autocomplete: 'off', ...attributes }));
}

/** Each tile has a label and a value, and may have a note, a link and a tone. */
export function tiles(...all) {
  return el('dl.tiles', all.map(({ label, value, note, href, tone }) =>
    el('div.card', el('dt', label),
      el(`dd.value.${tone || ''}`, href ? el('a', { href, 'aria-label': `${label}: ${value}` }, value) : value),
      el('dd.quiet', note))));
}

/** Lists pairs of a label and a value, but not those that lack the value. */
export function facts(...pairs) {
  return el('dl.facts', pairs.filter(([, value]) => value || value === 0)
    .map(([label, value]) => [el('dt', label), el('dd', value)]));
}

/** Returns an element that always shows the feed's latest answer, or why there is none. */
export function live(feed, render, signal) {
  const element = el('div.stack');
  feed.watch(() => patch(element, answerOf(feed, render)), signal);
  return element;
}

function answerOf({ data, error }, render) {
  if (data) {
    return render(data);
  }
  return error ? problem(error) : el('p.empty.loading', 'Loading…');
}

/** Like `live`, for a part of a page that stays away unless there is an answer. */
export function whenAnswered(feed, render, signal) {
  const element = el('div.stack');
  feed.watch(() => patch(element, feed.data && render(feed.data)), signal);
  return element;
}
