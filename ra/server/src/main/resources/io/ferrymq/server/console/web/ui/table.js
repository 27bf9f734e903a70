import { el } from '../lib/dom.js';

/**
 * A column has a `title`, and a `cell` that makes its content from a row. Its `style` may have "number", "wide" for the
 * one that takes the spare room, "whole" for no line breaks, and "minor" to leave it out on a narrow screen. One with an
 * `order` can be sorted by, if `sorting` has the present `order` and a function `choose`.
 */
export function table(label, columns, rows, keyOf, sorting) {
  return el('div.card.table', el('table', { 'aria-label': label },
    el('thead', el('tr', columns.map(column => header(column, sorting)))),
    el('tbody', rows.map(row => el('tr', { 'data-key': keyOf(row) },
      columns.map(({ cell, style }) => el('td', { class: style }, cell(row))))))));
}

function header({ title, style, order }, sorting) {
  const sortable = order && sorting;
  const direction = order === 'NAME' ? 'ascending' : 'descending';
  return el('th', { scope: 'col', class: style, 'aria-sort': sortable && sorting.order === order && direction },
    sortable ? el('button.plain', { onclick: () => sorting.choose(order) }, title) : title);
}

/** Goes to the page before or after, where there is a function for that. */
export function pager(summary, previous, next) {
  // A disabled button would drop the focus on reaching the last page.
  const step = (label, go) => el('button', { 'aria-disabled': String(!go), onclick: go || null }, label);
  return el('div.pager', el('span.quiet', summary), (previous || next) && [step('Previous', previous), step('Next', next)]);
}
