import { TIME } from '../signals/slot.ts';
import type { Pager } from './pager.ts';
import { Table, type Rows } from './table.ts';

/** Columns of `steps`, by controller: one row a step. Start and end are host time; traffic is what it sent then. */
export const STEP = { timeUs: 0, startUs: 1, endUs: 2, stalledUs: 3, packets: 4, bytes: 5, lost: 6 } as const;
/** Columns of `reads`, by watched input: one row a step of its object. `kind` is an index into READ_KINDS. */
export const READ = { timeUs: 0, kind: 1, segment: 2, newestUs: 3, oldestUs: 4, samplesUsed: 5 } as const;
/** Columns of `seen`, by controller, under the real clock only: a frame that had arrived before the step at `timeUs`. */
export const SEEN = { timeUs: 0, from: 1, dateUs: 2 } as const;
/** Columns of `checkpoints`, by controller: an object's running hash after its step at that time. */
export const CHECKPOINT = { timeUs: 0, hash: 1 } as const;
/** Columns of `sent` and `handled`, by controller: an event, at the step that did so. Its text is `eventText`'s. */
export const EVENT = { timeUs: 0, sentUs: 1, sequence: 2 } as const;
/** Columns of `made`, by controller: an object made during the run. The text is its name. */
export const MADE = { bornUs: 0, rateHz: 1 } as const;

/** Columns of `moves`, by controller: the object in the text left it or reached it, and so began that epoch. */
export const MOVE = { timeUs: 0, epoch: 1, isArrival: 2, otherController: 3 } as const;

/**
 * - `notes`, by controller: at the time in its one column, an object noted something. The text is `noteText`'s.
 * - `files`, by controller: at that time, a model wrote a file. The text is its name, a new line, and its base64.
 * - `values`, by watched input: the value of each read that had one.
 * - `sources`, by watched input: from the time in its one column, it followed the output in the text (empty for none).
 *   Leaving an output and coming back to it within a step gives two rows.
 * - `samples`, by output that is watched or that a watched input followed: time, segment and value, laid out as in a history.
 * - `births`, by object that was made during the run and has a recorded port: the text is its birth, as JSON.
 * - `removed`, by controller: the object in the text was removed at the end of the instant in its one column.
 * - `rewired`, by controller: no row, or the time at which one of its models first changed a connection.
 * - The text of a checkpoint is the object's name.
 */
export type TableKind =
  | 'steps'
  | 'seen'
  | 'reads'
  | 'values'
  | 'sources'
  | 'samples'
  | 'births'
  | 'checkpoints'
  | 'sent'
  | 'handled'
  | 'made'
  | 'removed'
  | 'rewired'
  | 'moves'
  | 'notes'
  | 'files';

/** Where the length of a table can be guessed: a controller steps often, and an input seldom changes its source. */
const FIRST_ROWS: Partial<Record<TableKind, number>> = { steps: 512, checkpoints: 512, sources: 4 };

/** A stretch of a recording. Each table is written by one controller, so the order of controllers' chunks is free. */
export type Chunk = readonly (readonly [kind: TableKind, name: string, rows: Rows])[];

/** Each owner of an object records its ports under a name of its own, until `joinEpochs`. */
export const nameAtEpoch = (port: string, epoch: number): string => (epoch === 0 ? port : `${port}\n${epoch}`);

/** What was observed of a run. Measures are worked out from this alone. */
export class Recording {
  readonly #tables = new Map<TableKind, Map<string, Table>>();
  /** Takes the full pages of its tables. With none, it is all in memory. */
  readonly pager: Pager | undefined;

  constructor(pager?: Pager) {
    this.pager = pager;
  }

  all(kind: TableKind): Map<string, Table> {
    const tables = this.#tables.get(kind) ?? new Map<string, Table>();
    this.#tables.set(kind, tables);
    return tables;
  }

  /** The table of that kind and name, made empty if there is none yet. */
  table(kind: TableKind, name: string, width: number): Table {
    const tables = this.all(kind);
    const table = tables.get(name) ?? new Table(width, this.pager, FIRST_ROWS[kind]);
    tables.set(name, table);
    return table;
  }

  /** Hands over all that was added since the last call. */
  drain(): Chunk {
    return [...this.#tables].flatMap(([kind, tables]) =>
      Array.from(tables, ([name, table]) => [kind, name, table.drain()] as const),
    );
  }

  append(chunk: Chunk): void {
    for (const [kind, name, rows] of chunk) this.table(kind, name, rows.width).append(rows);
  }

  /** Once the run is over, puts together what the successive owners of each object recorded. */
  joinEpochs(): this {
    for (const kind of ['reads', 'values', 'sources', 'samples'] as const) {
      const later = [...this.all(kind)].flatMap(([key, table]) => {
        const [port, epoch] = key.split('\n');
        return key === port ? [] : { key, port, epoch: Number(epoch), table };
      });
      for (const { key, port, table } of later.sort((a, b) => a.epoch - b.epoch)) {
        const whole = this.table(kind, port, table.width);
        const numbers = new Float64Array(table.width);
        for (let row = repeatedRows(kind, whole, table); row < table.length; row++) {
          whole.add(table.read(row, numbers), table.text(row));
        }
        this.all(kind).delete(key);
      }
    }
    return this;
  }
}

/** A new owner starts with the samples that it was handed and with what each input follows, which the last one had too. */
function repeatedRows(kind: TableKind, earlier: Table, later: Table): number {
  if (kind === 'sources') return Number((earlier.text(earlier.length - 1) ?? '') === later.text(0));
  if (kind !== 'samples' || earlier.length === 0) return 0;
  return later.rowsUpTo(TIME, earlier.get(earlier.length - 1, TIME));
}

export const widthOf = (columns: object): number => Object.keys(columns).length;
