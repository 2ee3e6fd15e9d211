// What models recorded of their own accord: notes, measures and files.

import { fromBase64 } from '@exodus/bytes/base64.js';
import { sortedByName } from '../../core/names.ts';
import { fromPlainText } from '../../core/plain-data.ts';
import type { Recording } from '../../core/recording/recording.ts';
import type { Table } from '../../core/recording/table.ts';
import type { Note } from '../result.ts';
import { merged } from './merged.ts';

/** A row, with its text split into the first line and the rest. */
interface Entry {
  readonly time: number;
  readonly controller: string;
  readonly head: string;
  readonly body: string;
}

function* entriesIn(table: Table, controller: string): Generator<Entry> {
  for (const [text, row] of table.texts()) {
    const newline = text.indexOf('\n');
    yield { time: table.get(row, 0) / 1e6, controller, head: text.slice(0, newline), body: text.slice(newline + 1) };
  }
}

/** Those of every controller, in order of time. */
function entriesOf(recording: Recording, kind: 'notes' | 'files'): Iterable<Entry> {
  const byController = Array.from(recording.all(kind), ([controller, table]) => entriesIn(table, controller));
  return merged(byController, ({ time }) => time);
}

/** The notes of one instant after another, each in order of object. */
export function* notesByInstant(recording: Recording, isWanted?: (topic: string) => boolean): Generator<Note[]> {
  let notes: Note[] = [];
  const inOrder = (): Note[] => sortedByName(notes, ({ object }) => object);
  for (const { time, controller, head, body } of entriesOf(recording, 'notes')) {
    if (notes.length > 0 && notes[0].time !== time) {
      yield inOrder();
      notes = [];
    }
    const [object, topic] = JSON.parse(head) as string[];
    if (isWanted?.(topic) !== false) notes.push({ time, controller, object, topic, data: fromPlainText(body) });
  }
  if (notes.length > 0) yield inOrder();
}

/** The models' own, without the kernel's. */
export function* ownNotesOf(recording: Recording): Generator<Note> {
  for (const notes of notesByInstant(recording, (topic) => !topic.startsWith(':'))) yield* notes;
}

export function filesOf(recording: Recording): Map<string, Uint8Array> {
  const latest = new Map<string, string>();
  for (const { head, body } of entriesOf(recording, 'files')) latest.set(head, body);
  return new Map([...latest].map(([name, base64]) => [name, fromBase64(base64)]));
}
