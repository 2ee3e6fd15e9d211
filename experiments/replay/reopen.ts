import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { prepare, type Experiment } from '../experiment.ts';
import { COUNTEREXAMPLE_FILE, JOURNAL_FILE, SCENARIO_FILE } from '../output/file-names.ts';
import type { Keeping } from '../plan/limits.ts';
import { changedFiles, type ChangedFiles } from './changed-files.ts';
import { readJournal, type Journal } from './journal.ts';

export interface Reopened {
  readonly experiment: Experiment;
  readonly journal: Journal;
  readonly changes: ChangedFiles;
}

/** Reads all that is needed to repeat a run from its folder. */
export async function reopen(folder: string, models: object | undefined, keeping?: Keeping): Promise<Reopened> {
  if (!existsSync(join(folder, JOURNAL_FILE))) {
    const found = join(folder, COUNTEREXAMPLE_FILE);
    const reason = existsSync(found) ? `it is that of a check, so run ${found}` : `it has no ${JOURNAL_FILE}`;
    throw new InputError(`this is not the folder of a run: ${reason}`, { file: folder });
  }
  const journal = readJournal(join(folder, JOURNAL_FILE));
  const changes = changedFiles(folder, journal);
  if (journal.marks.size === 0) {
    throw new InputError(`the run ended before it recorded a step; run its ${SCENARIO_FILE} instead`, { file: folder });
  }
  const experiment = await prepare(join(folder, SCENARIO_FILE), { models }, keeping).catch((error: unknown) => {
    if (!(error instanceof InputError) || changes.changed.length === 0) throw error;
    throw new InputError(`${error.reason} (changed since the run: ${changes.changed.join(', ')})`, error.place);
  });
  return { experiment, journal, changes };
}
