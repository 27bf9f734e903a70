import { el } from '../lib/dom.js';
import { Feed } from '../lib/feed.js';
import { count } from '../lib/format.js';
import { remember } from '../lib/place.js';
import { empty, live, noneFor } from './parts.js';
import { pager } from './table.js';

const TYPING_MILLIS = 150;

/**
 * A live list that the broker filters, sorts and cuts into pages, so that its length does not matter here.
 * `render` takes a page's rows and the sorting for a table. `none` is what to say of an empty list.
 */
export function listing({ parameters, signal, visitor }, { source, fixed, limit = 50, filter, none, render }) {
  const view = {
    text: parameters.text ?? '',
    order: parameters.order ?? 'NAME',
    offset: Number(parameters.offset) || 0,
  };
  const question = () => ({ ...fixed, ...view, limit });
  const feed = new Feed(source, question(), signal);
  let typing;

  function change(changes) {
    if (!signal.aborted) {
      remember(changes);
      Object.assign(view, changes);
      feed.ask(question());
    }
  }

  function typed({ target }) {
    clearTimeout(typing);
    typing = setTimeout(() => change({ text: target.value.trim(), offset: 0 }), TYPING_MILLIS);
  }

  function page({ rows, total }) {
    const { text, order, offset } = view;
    if (total === 0) {
      return noneFor(visitor, text ? ['Nothing matches ', el('b.name', text), '.'] : none);
    }
    const lastOffset = Math.floor((total - 1) / limit) * limit;
    const isPart = rows.length > 0 && rows.length < total;
    return [
      rows.length > 0
        ? render(rows, { order, choose: chosen => change({ order: chosen, offset: 0 }) })
        : empty('The list has become shorter.'),
      pager(isPart ? `${count(offset + 1)}–${count(offset + rows.length)} of ${count(total)}` : `${count(total)} in all`,
        offset > 0 && (() => change({ offset: Math.max(Math.min(offset - limit, lastOffset), 0) })),
        offset + limit < total && (() => change({ offset: offset + limit }))),
    ];
  }

  const search = el('input', {
    type: 'search', value: view.text, placeholder: filter, 'aria-label': filter, 'aria-keyshortcuts': '/', oninput: typed,
  });
  return { feed, element: el('div.stack.tight', el('div.toolbar', search), live(feed, page)) };
}
