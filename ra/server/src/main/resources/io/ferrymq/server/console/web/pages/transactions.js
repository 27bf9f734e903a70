import { post } from '../lib/api.js';
import { el } from '../lib/dom.js';
import { plural, time } from '../lib/format.js';
import { confirmChange } from '../ui/dialogs.js';
import { listing } from '../ui/listing.js';
import { badge, button, heading } from '../ui/parts.js';
import { table } from '../ui/table.js';

const STATES = {
  PREPARED: ['prepared', 'warn'],
  HEURISTICALLY_COMMITTED: ['committed by an operator'],
  HEURISTICALLY_ROLLED_BACK: ['rolled back by an operator'],
};
const RISK = 'If its transaction manager has decided otherwise, Ferry and the other resources will disagree.';

export function transactions(context) {
  const columns = [
    { title: 'Branch', style: 'wide', cell: branch },
    { title: 'Since', style: 'whole minor', cell: row => time(row.since) },
    context.visitor.administers && { title: 'Change', style: 'changes', cell: changes },
  ].filter(Boolean);
  return [
    heading('Transactions'),
    el('p.subtitle', 'A prepared XA branch waits for its transaction manager. Decide one here only if that will never come back.'),
    listing(context, {
      source: 'branches',
      filter: 'Filter by Xid',
      none: 'No transaction is in doubt.',
      render: rows => table('Branches', columns, rows, row => row.xid),
    }).element,
  ];
}

function branch({ xid, state, user, sends, receipts, destinations }) {
  return [
    el('code', xid), badge(...STATES[state]),
    el('div.quiet.name', `${plural(sends, 'send')} and ${plural(receipts, 'receipt')}`,
      user && ` by ${user}`, destinations.length > 0 && `: ${destinations.join(', ')}`),
  ];
}

function changes({ xid, state }) {
  const change = (verb, name, consequence, done) => button(verb, () => confirmChange({
    title: `${verb} this branch?`,
    text: [el('code', xid), el('br'), consequence],
    verb,
    tone: 'danger',
    act: () => post(name, { xid }).then(() => done),
  }));
  return el('div.actions', { 'data-key': state }, state === 'PREPARED'
    ? [
      change('Commit', 'commit', `Its sends are delivered, and its receipts are consumed. ${RISK}`, 'Committed the branch.'),
      change('Roll back', 'roll-back', `Its sends are dropped, and its receipts come again. ${RISK}`, 'Rolled the branch back.'),
    ]
    : change('Forget', 'forget', 'Its transaction manager can then no longer learn what was decided.', 'Forgot the branch.'));
}
