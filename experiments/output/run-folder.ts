import { join } from 'node:path';
import type { Experiment } from '../experiment.ts';
import type { JournalHeader } from '../replay/journal-format.ts';
import { JournalWriter } from '../replay/journal-writer.ts';
import type { RunView } from '../run-view.ts';
import { JOURNAL_FILE, RUN_FILES } from './file-names.ts';
import { newFolder, OutputFolder } from './folder.ts';
import { leftFilesOf } from './left-files.ts';
import { scenarioFiles } from './resolved-scenario.ts';
import { signalCsv, signalFiles } from './signal-csv.ts';

/** The folder of one run. The scenario and its files go in first, so that even a run that is killed can be repeated. */
export class RunFolder extends OutputFolder {
  readonly journal: JournalWriter | undefined;
  readonly #onWarning: ((warning: string) => void) | undefined;
  readonly #diverted = new Set<string>();

  /** `out` is a path, or true for a new folder. Without a `clock`, there is no journal. */
  constructor(
    out: string | true,
    experiment: Experiment,
    clock: JournalHeader['clock'] | undefined,
    onWarning?: (warning: string) => void,
  ) {
    // Read before the folder is cleared, since they may be in it.
    const files = scenarioFiles(experiment);
    super(out === true ? newFolder(experiment.name) : out, [...RUN_FILES, ...leftFilesOf(experiment.plan.world)]);
    this.#onWarning = onWarning;
    for (const [file, content] of files) this.write(file, content);
    this.journal = clock && new JournalWriter(this.create(JOURNAL_FILE), experiment, clock, files);
  }

  /** Writes a model's file, and returns the name that it got. */
  leave(file: string, content: Uint8Array): string {
    const name = this.writeAtomically(file, content);
    if (name !== file && !this.#diverted.has(name)) {
      this.#diverted.add(name);
      this.#onWarning?.(`something else changed ${join(this.path, file)}, so that is kept, and the run's is ${name}`);
    }
    return name;
  }

  writeResults({ result, signals, files }: RunView): void {
    if (this.journal) this.seal(JOURNAL_FILE);
    this.write('result.json', `${JSON.stringify(result, null, 2)}\n`);
    for (const [file, content] of files) this.leave(file, content);
    signalFiles(signals.map(({ name }) => name)).forEach((file, i) => this.write(file, signalCsv(signals[i])));
  }
}
