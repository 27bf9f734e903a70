// What is around every page: the menu, the state of the connection, and the choice of page from the address.
import { events, logOut } from './lib/api.js';
import { el, patch } from './lib/dom.js';
import { clock, count } from './lib/format.js';
import { Feed } from './lib/feed.js';
import { History } from './lib/history.js';
import { current, href } from './lib/place.js';
import { empty, heading } from './ui/parts.js';
import { backlog } from './pages/backlog.js';
import { queues, subscriptions } from './pages/backlogs.js';
import { beans } from './pages/beans.js';
import { bridges } from './pages/bridges.js';
import { connections } from './pages/connections.js';
import { deadLetters } from './pages/dead-letters.js';
import { overview } from './pages/overview.js';
import { policies } from './pages/policies.js';
import { topic, topics } from './pages/topics.js';
import { transactions } from './pages/transactions.js';

const MENU = [
  { name: '', title: 'Overview', page: overview },
  { name: 'queues', title: 'Queues', page: queues },
  { name: 'topics', title: 'Topics', page: topics },
  { name: 'subscriptions', title: 'Subscriptions', page: subscriptions },
  { name: 'dead-letters', title: 'Dead letters', page: deadLetters, alarm: broker => broker.deadLetters },
  { name: 'beans', title: 'Beans', page: beans },
  { name: 'bridges', title: 'Bridges', page: bridges, alarm: broker => broker.bridgeRoutesDown },
  { name: 'connections', title: 'Connections', page: connections },
  { name: 'transactions', title: 'Transactions', page: transactions, alarm: broker => broker.heuristicBranches },
  { name: 'policies', title: 'Policies', page: policies },
];
const PAGES = [
  ...MENU,
  { name: 'queue', under: 'queues', page: backlog },
  { name: 'subscription', under: 'subscriptions', page: backlog },
  { name: 'topic', under: 'topics', page: topic },
];
const UNKNOWN = { title: 'No such page', page: () => [heading('No such page'), empty('Choose one from the menu.')] };

export function frame(visitor, signal) {
  // It runs on every page and in a hidden tab, so that the overview's charts have a past.
  const broker = new Feed('overview', {}, signal, { whileHidden: true });
  const history = new History(broker);
  const menu = el('nav', { 'aria-label': 'Pages' });
  const main = el('main', { tabindex: -1 });
  let entry;
  let leave = new AbortController();

  function drawMenu() {
    patch(menu, MENU.map(({ name, title, alarm }) => {
      const alarms = broker.data && alarm?.(broker.data);
      return el('a', { href: href(name), 'aria-current': name === (entry.under ?? entry.name) && 'page' },
        title, alarms > 0 && [' ', el('span.badge.bad', count(alarms))]);
    }));
  }

  function open() {
    leave.abort();
    leave = new AbortController();
    const { name, parameters } = current();
    entry = PAGES.find(page => page.name === name) ?? UNKNOWN;
    document.title = `${entry.title ?? parameters.name} · Ferry`;
    const context = { parameters, visitor, broker, history, signal: AbortSignal.any([signal, leave.signal]) };
    main.replaceChildren(el('div.stack', entry.page(context)));
    drawMenu();
  }

  addEventListener('hashchange', () => {
    open();
    main.focus();
    scrollTo(0, 0);
  }, { signal });
  addEventListener('keydown', focusSearch, { signal });
  open();
  broker.watch(drawMenu, signal);

  return el('div.frame',
    el('button.skip', { onclick: () => main.focus() }, 'Skip to the page'),
    el('header',
      el('div.brand', el('img', { src: 'ferry.svg', alt: '' }), 'Ferry'),
      menu,
      el('div.visitor', el('span.quiet', visitor.user || location.host),
        visitor.user && el('button', { onclick: logOut }, 'Log out'))),
    el('div.content', connectionBanner(signal), main),
    el('div#announcements', { role: 'status' }));
}

function connectionBanner(signal) {
  const banner = el('div.disconnected', { role: 'alert' });
  let lastContact = Date.now();
  events.addEventListener('contact', ({ detail: reached }) => {
    lastContact = reached ? Date.now() : lastContact;
    patch(banner, !reached
      && `The broker cannot be reached. What you see is from ${clock(lastContact)}. The console keeps trying.`);
  }, { signal });
  return banner;
}

function focusSearch(event) {
  const search = document.querySelector('main [type=search]');
  if (event.key === '/' && search && !event.target.closest('input, dialog')) {
    event.preventDefault();
    search.select();
  }
}
