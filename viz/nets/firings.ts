import { filter } from 'd3-array';
import type { Note } from '../../experiments/result.ts';
import type { NetNotes } from '../../petri/behaviour/notes.ts';
import type { NetStructure } from '../../petri/net/structure.ts';

/** The recorded firings of one class of net. */
export interface NetFirings {
  readonly structure: NetStructure;
  /** For each object, the seconds at which each of its rows has a mark. */
  readonly objects: Map<string, Map<string, number[]>>;
  /** When the record of an object ends, for those that fired too often. */
  readonly cutSeconds: Map<string, number>;
  hasUnrecordedObjects: boolean;
}

/** The row that marks when a net came into force. No transition has this name. */
export const SWAPPED_IN = '';

type NetNote = { [Topic in keyof NetNotes]: Note & { topic: Topic; data: NetNotes[Topic] } }[keyof NetNotes];

function mark({ objects }: NetFirings, object: string, row: string, timeUs: number): void {
  const rows = objects.get(object) ?? new Map<string, number[]>();
  const seconds = rows.get(row) ?? [];
  objects.set(object, rows.set(row, seconds));
  seconds.push(timeUs / 1e6);
}

export function firingsByNet(notes: Iterable<Note>): NetFirings[] {
  const own = filter(notes, ({ topic }) => topic.startsWith('net.')) as NetNote[];
  const nets = new Map<string, NetFirings>();
  for (const { topic, data } of own) {
    if (topic !== 'net.structure') continue;
    nets.set(data.name, { structure: data, objects: new Map(), cutSeconds: new Map(), hasUnrecordedObjects: false });
  }
  for (const { topic, data, object, time } of own) {
    if (topic !== 'net.fired' && topic !== 'net.swapped' && topic !== 'net.cut') continue;
    const net = nets.get(data.net);
    if (!net) continue;
    if (topic !== 'net.cut') mark(net, object, topic === 'net.fired' ? data.transition : SWAPPED_IN, data.timeUs);
    else if (data.limit === 'firings') net.cutSeconds.set(object, time);
    else net.hasUnrecordedObjects = true;
  }
  return [...nets.values()];
}

/** The names of a net's transitions, and of its tokens', as firings give them. */
export const transitionsOf = ({ transitions, nested }: NetStructure): string[] => [
  ...transitions.map(({ name }) => name),
  ...nested.flatMap((inner) => inner.transitions.map(({ name }) => `${inner.name}/${name}`)),
];
