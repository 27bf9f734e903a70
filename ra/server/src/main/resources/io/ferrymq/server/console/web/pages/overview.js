import { el } from '../lib/dom.js';
import { Feed } from '../lib/feed.js';
import { bytes, count, duration, plural, words } from '../lib/format.js';
import { href } from '../lib/place.js';
import { badge, empty, heading, live, section, tiles, whenAnswered } from '../ui/parts.js';
import { table } from '../ui/table.js';
import { trafficCharts, trafficTiles } from '../ui/traffic.js';
import { backlogTable } from './backlogs.js';

const VERDICTS = { OK: ['Healthy', 'good'], WARNING: ['Needs a look', 'warn'], FAILING: ['Failing', 'bad'] };

const ROLES = { LEADER: 'good', FOLLOWER: 'good', LEADERLESS: 'bad', JOINING: 'warn', UNREACHABLE: 'bad' };
const NODE_COLUMNS = [
  {
    title: 'Node', style: 'wide',
    cell: node => [
      el('span.name.strong', node.name), badge(words(node.role), ROLES[node.role]),
      node.problem && el('div.bad.detail.name', node.problem),
    ],
  },
  { title: 'Address', style: 'whole minor', cell: node => node.address },
  { title: 'Lag', style: 'number', cell: node => count(node.lag) },
];

export function overview({ broker, history, signal }) {
  const deepest = new Feed('backlogs', { order: 'DEPTH', limit: 8 }, signal);
  return [
    heading('Overview', whenAnswered(broker, data => !broker.error && status(data), signal)),
    live(broker, data => [findings(data.health), figures(data), nodes(data.nodes)], signal),
    trafficCharts(history, signal),
    whenAnswered(deepest, ({ rows }) => {
      const filled = rows.filter(row => row.depth > 0);
      return section('Deepest', filled.length > 0 ? backlogTable(filled) : empty('No message is waiting anywhere.'));
    }),
    whenAnswered(broker, resources, signal),
  ];
}

function status({ health, now, startedAt }) {
  return el('p.quiet', `Up ${duration(now - startedAt)}`, badge(...VERDICTS[health.verdict]));
}

function findings({ verdict, findings }) {
  return findings.map(finding => el(`p.notice.${VERDICTS[verdict][1]}`, finding));
}

function figures(broker) {
  return tiles(
    ...trafficTiles(broker),
    {
      label: 'Dead letters', value: count(broker.deadLetters), href: href('dead-letters'),
      tone: broker.deadLetters > 0 && 'bad', note: `${count(broker.traffic.deadLettered)} in all`,
    },
    { label: 'Queues', value: count(broker.queues), href: href('queues'), note: plural(broker.subscriptions, 'subscription') },
    { label: 'Connections', value: count(broker.connections), href: href('connections'), note: plural(broker.consumers, 'consumer') });
}

function nodes(all) {
  return all.length > 0 && section('Nodes', table('Nodes', NODE_COLUMNS, all, node => node.name));
}

function resources({ disk, memory }) {
  return section('Disk and memory', el('div.columns.small',
    gauge('Disk', disk.usedBytes, disk.usedBytes + disk.freeBytes, `${bytes(disk.freeBytes)} free`),
    gauge('Index', memory.indexBytes, memory.indexLimit, 'Past that, producers are refused'),
    gauge('Messages in memory', memory.bodyBytes, memory.memoryBudget, 'The rest stay on disk'),
    gauge('Heap', memory.heapBytes, memory.maxHeapBytes, 'Of the whole JVM')));
}

function gauge(label, used, limit, note) {
  return el('div.card.gauge',
    el('div.strong', label), el('div', `${bytes(used)} of ${bytes(limit)}`),
    el('progress', { value: used, max: limit, 'aria-label': label }), el('div.quiet', note));
}
