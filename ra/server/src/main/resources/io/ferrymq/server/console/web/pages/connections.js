import { el } from '../lib/dom.js';
import { count, NONE, time } from '../lib/format.js';
import { listing } from '../ui/listing.js';
import { heading } from '../ui/parts.js';
import { table } from '../ui/table.js';

const COLUMNS = [
  { title: 'From', style: 'wide', cell: row => [row.address, row.clientId && el('div.quiet', 'Client ID ', el('span.name', row.clientId))] },
  { title: 'User', style: 'label', cell: row => el('span.name', row.user || NONE) },
  { title: 'Since', style: 'whole minor', cell: row => time(row.connectedAt) },
  { title: 'Consumers', style: 'number minor', cell: row => count(row.consumers) },
  { title: 'In flight', style: 'number', cell: row => count(row.inFlight) },
];

export function connections(context) {
  return [
    heading('Connections'),
    listing(context, {
      source: 'connections',
      filter: 'Filter by user, address or client ID',
      none: 'Nobody is connected.',
      render: rows => table('Connections', COLUMNS, rows, row => row.id),
    }).element,
  ];
}
