import { sum } from 'd3-array';
import { REFUSED_MOVE } from '../../core/control/migrations.ts';
import { MEASURE } from '../../core/control/services.ts';
import { sortedByName } from '../../core/names.ts';
import { SLIP } from '../../core/objects/slips.ts';
import { columnOf, numberAt, type Column } from '../../core/recording/column.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { Table } from '../../core/recording/table.ts';
import type { Note, RunResult, Summary } from '../result.ts';
import { divergencesOf } from './copies.ts';
import { notesByInstant } from './notes.ts';
import { sorted } from './sorted.ts';

/** The topic under which an interactive object notes each request to hold it, with `{ granted }`. */
const GRAB = 'grab';

/** What a run's notes add to its result. */
export interface NoteDigest extends Pick<RunResult, 'measures' | 'grabs'> {
  /** What the kernel has noted, each once. */
  readonly warnings: ReadonlySet<string>;
}

export function digestOfNotes(recording: Recording, warmupSeconds: number): NoteDigest {
  const { pager } = recording;
  const values = new Map<string, Table>();
  const grabs = { granted: 0, refused: 0 };
  const warnings = new Set<string>();
  for (const notes of notesByInstant(recording)) {
    for (const [name, value] of notes[0].time >= warmupSeconds ? measuredIn(notes) : []) {
      if (!values.has(name)) values.set(name, new Table(1, pager));
      values.get(name)?.add([value]);
    }
    for (const { object, topic, data } of notes) {
      if (topic === REFUSED_MOVE) warnings.add(`${object} was asked to migrate and stayed: ${String(data)}`);
      if (topic === SLIP) warnings.add(String(data));
      const granted = topic === GRAB ? (data as { granted?: unknown } | undefined)?.granted : undefined;
      if (typeof granted === 'boolean') grabs[granted ? 'granted' : 'refused']++;
    }
  }
  const summaries = sortedByName(values, ([name]) => name).map(
    ([name, table]) => [name, summaryOf(sorted(columnOf(table, 0), pager))] as const,
  );
  return { measures: Object.fromEntries(summaries), grabs, warnings };
}

function measuredIn(notes: readonly Note[]): [name: string, value: number][] {
  const own = notes.filter(({ topic }) => topic === MEASURE).map(({ data }) => data as [string, number]);
  return [...own, ...divergencesOf(notes)];
}

function summaryOf(ascending: Column): Summary {
  const count = ascending.length;
  const at = (share: number): number => quantileSorted(ascending, share);
  return { count, mean: sum(ascending) / count, min: at(0), median: at(0.5), p95: at(0.95), max: at(1) };
}

/** Linear between the two nearest values. */
function quantileSorted(ascending: Column, share: number): number {
  const place = (ascending.length - 1) * share;
  const below = numberAt(ascending, Math.floor(place));
  const isEnd = place === 0 || share === 1;
  return isEnd ? below : below + (numberAt(ascending, Math.floor(place) + 1) - below) * (place - Math.floor(place));
}
