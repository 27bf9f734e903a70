import { post } from '../lib/api.js';
import { el } from '../lib/dom.js';
import { Feed } from '../lib/feed.js';
import { plural } from '../lib/format.js';
import { confirmChange } from '../ui/dialogs.js';
import { button, empty, heading, live } from '../ui/parts.js';
import { table } from '../ui/table.js';

const COLUMNS = [
  { title: 'For', style: 'wide', cell: ({ kind, pattern }) => [el('span.quiet', `${kind} `), el('span.name', pattern)] },
  { title: 'Setting', style: 'label', cell: ({ setting }) => el('code', setting) },
  { title: 'Value', style: 'label', cell: ({ value }) => el('code', value) },
];

export function policies({ visitor, signal }) {
  return [
    heading('Policies', visitor.administers && button('Read the file again', reload)),
    el('p.subtitle', "These are lines of the broker's config file. For each setting, the most specific pattern wins."),
    live(new Feed('policies', {}, signal),
      lines => lines.length > 0 ? policyTable(lines) : empty('There are no policies, so the defaults hold everywhere.')),
  ];
}

export function policyTable(lines) {
  return table('Policies', COLUMNS, lines, ({ kind, pattern, setting }) => `${kind}.${pattern}.${setting}`);
}

function reload() {
  return confirmChange({
    title: 'Read the file again?',
    text: "The policies in the broker's config file take the place of these. If the file has a mistake, nothing changes.",
    verb: 'Read',
    act: () => post('reload-policies', {}).then(lines => `The broker has ${plural(lines.length, 'line')} of policy now.`),
  });
}
