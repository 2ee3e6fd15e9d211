import { createHash } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { INTERRUPTED, type Outcome, type SiteReport } from '../../transport/outcome.ts';
import type { Experiment } from '../experiment.ts';
import { explaining } from '../output/folder.ts';
import { inputsOf } from '../output/resolved-scenario.ts';
import type { TimedChange } from '../sitting/changes.ts';
import { VERSION } from '../version.ts';
import { FORMATS, WIDTHS, type JournalHeader } from './journal-format.ts';

interface Moment {
  /** Whether a step was stopped half way. */
  readonly isTorn?: boolean;
  readonly hostUs?: number;
}

/** Writes what `replay` needs: a line of JSON for the run, then one for each report. Each goes straight to the file. */
export class JournalWriter {
  readonly #path: string;
  readonly #names: readonly string[];
  readonly #isReal: boolean;
  /** By controller: how many of its checkpoints `mark` has written. */
  readonly #marked: number[] = [];
  #hasReports = false;

  /** `files` are the resolved scenario and its inputs. */
  constructor(
    path: string,
    experiment: Experiment,
    clock: JournalHeader['clock'],
    files: ReadonlyMap<string, string | Uint8Array>,
  ) {
    this.#path = path;
    this.#names = experiment.plan.world.settings.controllers.map(({ name }) => name);
    this.#isReal = clock === 'real';
    const origins = new Map(Array.from(inputsOf(experiment), ([origin, { path }]) => [path, origin]));
    const listed = Array.from(files, ([file, content]) => ({
      path: file,
      sha256: createHash('sha256').update(content).digest('hex'),
      origin: origins.get(file),
    }));
    const format = clock === 'sitting' ? FORMATS.sitting : FORMATS.run;
    const folder = experiment.files.resolve('.');
    this.#append({ format, version: VERSION, clock, folder, files: listed } satisfies JournalHeader);
  }

  add({ controller, chunk, summary: { nextUs, halt, digest } }: SiteReport, { isTorn, hostUs }: Moment = {}): void {
    this.#hasReports = true;
    const name = this.#names[controller];
    const rowsOf = (kind: string): (typeof chunk)[number][2] | undefined =>
      chunk.find(([own, table]) => own === kind && table === name)?.[2];
    const numbersOf = (kind: string): number[] => Array.from(rowsOf(kind)?.numbers ?? []);
    this.#append({
      ...{ controller: name, nextUs, halt: halt?.kind, digest: isTorn ? undefined : digest, hostUs },
      ...{ checkpoints: numbersOf('checkpoints'), objects: rowsOf('checkpoints')?.texts ?? [] },
      ...(this.#isReal && { steps: numbersOf('steps'), seen: numbersOf('seen') }),
    });
  }

  /** Returns the length of its line. */
  change(timed: TimedChange): number {
    return this.#append(timed);
  }

  /** Notes where a run in this process stands, with the checkpoints since the last time. */
  mark({ sites, recording, interruption }: Outcome, hostUs?: number): void {
    const isTorn = interruption !== undefined && interruption !== INTERRUPTED;
    sites.forEach((summary, controller) => {
      const name = this.#names[controller];
      const checkpoints = recording.table('checkpoints', name, WIDTHS.checkpoints);
      const rows = checkpoints.rows(this.#marked.at(controller));
      this.#marked[controller] = checkpoints.length;
      this.add({ controller, summary, chunk: [['checkpoints', name, rows]] }, { isTorn, hostUs });
    });
  }

  /** If the driver has made no reports on the way, its outcome stands for them. */
  finish(outcome: Outcome): void {
    if (!this.#hasReports) this.mark(outcome);
  }

  #append(line: object): number {
    const text = `${JSON.stringify(line)}\n`;
    explaining(this.#path, () => appendFileSync(this.#path, text));
    return text.length;
  }
}
