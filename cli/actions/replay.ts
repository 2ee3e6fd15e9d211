import { existsSync, realpathSync } from 'node:fs';
import { InputError } from '../../core/errors.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { describeDivergence, firstDivergence } from '../../experiments/measure/divergence.ts';
import { RESULT_FILE } from '../../experiments/output/file-names.ts';
import { withSpool } from '../../experiments/output/spool.ts';
import { reportedFingerprint, type ChangedFiles } from '../../experiments/replay/changed-files.ts';
import { reopen } from '../../experiments/replay/reopen.ts';
import { Rerun } from '../../experiments/replay/rerun.ts';
import { asRun } from '../../experiments/sitting/as-run.ts';
import { DEFAULT_TIMEOUT_SECONDS, watchdogOf } from '../../experiments/watchdog.ts';
import { stepThrough } from '../../transport/in-process/driver.ts';
import type { DriverOptions, Outcome } from '../../transport/outcome.ts';
import { runWith, type RunOptions } from './run.ts';

export type ReplayOptions = Pick<RunOptions, 'out' | 'models' | 'signal' | 'onProgress' | 'timeoutSeconds'>;

export interface ReplayResult extends ChangedFiles {
  format: 1;
  matches: boolean;
  fingerprint: string;
  /** That of the first run, over the same steps. */
  expected: string;
  /** False if the first run was killed or interrupted, or this one was: then only the steps that both ran are compared. */
  complete: boolean;
  /** How far every controller was replayed. */
  simulatedSeconds: number;
  /** On a mismatch. A large run checks an object only now and then, and it parted after `agreed` and by `time`. */
  divergence: { object: string; time: number; agreed: number | null; message: string } | null;
  /** The version of mirrorlab that made the first run. */
  recordedWith: string;
}

/** Runs a run again from its folder, in this process, and compares the two. */
export function replay(folder: string, options: ReplayOptions = {}): Promise<ReplayResult> {
  return withSpool((pager) => replayWith(pager, folder, options));
}

async function replayWith(pager: Pager, folder: string, options: ReplayOptions): Promise<ReplayResult> {
  const { experiment, journal, changes } = await reopen(folder, options.models, 'disk');
  if (
    typeof options.out === 'string' &&
    existsSync(options.out) &&
    realpathSync(options.out) === realpathSync(folder)
  ) {
    throw new InputError('a replay cannot be written over the run that it repeats', { file: folder });
  }

  const rerun = new Rerun(experiment.plan, journal, { pager });
  const watchdog = watchdogOf(options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS);
  const drive = (driverOptions: DriverOptions): Promise<Outcome> => stepThrough(rerun, { ...driverOptions, watchdog });
  const { sitting } = rerun;
  // A sitting is usually ended long before its scenario's duration. Its host time is the nearer guess.
  const sittingSeconds = journal.clock === 'sitting' ? Math.ceil(journal.hostUs / 1e6) : Infinity;
  const onProgress = (seconds: number, durationSeconds: number): void =>
    options.onProgress?.(seconds, Math.min(durationSeconds, Math.max(Math.ceil(seconds), sittingSeconds)));
  const { result } = await runWith(
    experiment,
    drive,
    { ...options, onProgress },
    {
      replayOf: folder,
      pager,
      sitting: sitting && (() => asRun(experiment, sitting)),
    },
  );
  const isInterrupted = options.signal?.aborted === true;
  const complete = rerun.isWhole && !isInterrupted;
  const { expected: journalled, actual } = rerun.fingerprints(complete);
  const expected = (complete ? reportedFingerprint(folder) : undefined) ?? journalled;
  if (expected !== journalled) changes.changed.push(RESULT_FILE);
  const found = firstDivergence(journal.recording, rerun.outcome().recording);
  const stopsEarly = complete && result.violations.some(({ name }) => name === 'interrupted');
  const matches = expected === actual && !found && !stopsEarly;
  return {
    format: 1,
    matches,
    fingerprint: actual,
    expected,
    complete,
    simulatedSeconds: result.simulatedSeconds,
    divergence: !found
      ? null
      : {
          object: found.object,
          time: found.timeUs / 1e6,
          agreed: found.agreedUs === undefined ? null : found.agreedUs / 1e6,
          message: describeDivergence(found),
        },
    ...changes,
    recordedWith: journal.version,
  };
}
