import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { judgeRepeats } from '../../experiments/check/repeats.ts';
import { settingUp } from '../../experiments/engine-flags.ts';
import { prepare, type Experiment, type ScenarioOptions } from '../../experiments/experiment.ts';
import { Leaks } from '../../experiments/leaks.ts';
import { viewOf } from '../../experiments/measure/assess.ts';
import { SCENARIO_FILE } from '../../experiments/output/file-names.ts';
import { RunFolder } from '../../experiments/output/run-folder.ts';
import { withSpool } from '../../experiments/output/spool.ts';
import type { Keeping } from '../../experiments/plan/limits.ts';
import type { Run, RunResult } from '../../experiments/result.ts';
import { runInMemory, withoutSeries, type RunView } from '../../experiments/run-view.ts';
import type { Scenario } from '../../experiments/scenario/schema.ts';
import { StrayError } from '../../experiments/stray-error.ts';
import { DEFAULT_TIMEOUT_SECONDS, watchdogOf } from '../../experiments/watchdog.ts';
import { stepThrough } from '../../transport/in-process/driver.ts';
import { Simulation } from '../../transport/in-process/simulation.ts';
import type { DriverOptions, Outcome } from '../../transport/outcome.ts';
import { renderReport } from '../../viz/report.ts';
import { shellWord } from './shell-word.ts';
import { shownRun } from './shown-run.ts';

export interface RunOptions extends ScenarioOptions {
  /** A folder for the results and the report; `true` makes a new one under `runs/`. Default: nothing is written. */
  out?: string | true;
  /** `zeromq` runs each controller in a process of its own. Default: `in-process`, unless the clock is real. */
  transport?: 'in-process' | 'zeromq';
  /** How long one step may take, or a controller's process to start. Default: 30. */
  timeoutSeconds?: number;
  /** `real` runs against the wall clock, so that only `replay` repeats it. Default: `modelled`. */
  clock?: 'modelled' | 'real';
  /**
   * `false` leaves `signals`, `controllers` and `notes` empty in what is returned, and so keeps memory flat in the
   * duration: a long run's recording goes to a temporary file. The folder is the same. Default: true.
   */
  series?: boolean;
  /** Ends the run early, as `failed`, with what was measured so far. */
  signal?: AbortSignal;
  /** Called a few times a second during a long run. */
  onProgress?(simulatedSeconds: number, durationSeconds: number): void;
  /** Called before the run starts, for each key that has no effect. */
  onWarning?(warning: string): void;
}

export interface SavedRun extends Run {
  /** The folder that was written, if any. */
  out: string | undefined;
  /** The result as the report shows it: without the inputs that a wildcard took in and that never had a source. */
  shown: RunResult;
}

export const keepingFor = ({ series = true }: Pick<RunOptions, 'series'>): Keeping => (series ? 'memory' : 'disk');

/**
 * Runs a scenario, given as a path or an object. Bad input throws an InputError. A run that blocks, fails or breaks an
 * expectation does not throw: see `result.status` and `result.violations`.
 */
export async function run(scenario: string | Scenario, options: RunOptions = {}): Promise<SavedRun> {
  const { clock = 'modelled', timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const { transport = clock === 'real' ? 'zeromq' : 'in-process' } = options;
  if (transport === 'in-process' && clock === 'real') throw new InputError('the real clock needs the zeromq transport');
  if (!(timeoutSeconds >= 1)) throw new InputError('the time-out must be at least 1s');
  const experiment = await prepare(scenario, options, keepingFor(options));
  if (transport === 'in-process') {
    const [guard, leaks] = [watchdogOf(timeoutSeconds), new Leaks()];
    const watchdog = (slice: () => void): boolean => leaks.during(() => guard(slice));
    const drive: Driver = (driverOptions) => {
      const simulation = settingUp(() => new Simulation(experiment.plan, driverOptions.pager));
      return stepThrough(simulation, { ...driverOptions, watchdog });
    };
    return runWith(experiment, drive, options, { leaks });
  }
  // ZeroMQ is a native library, which most runs do without.
  const { checkForProcesses, runOverZeromq } = await import('../../experiments/hosts/launch.ts');
  const settings = checkForProcesses(experiment, { clock, timeoutSeconds });
  return runWith(experiment, (driverOptions) => runOverZeromq(experiment, { ...driverOptions, ...settings }), options);
}

type Driver = (options: DriverOptions, folder: RunFolder | undefined) => Promise<Outcome>;

interface Variant {
  replayOf?: string;
  /** Set if the caller needs the recording afterwards. */
  pager?: Pager;
  /** Set if the driver looks out for them. */
  leaks?: Leaks;
  /** Set if people take part. Once it is over, it gives the experiment that they made of it. */
  sitting?: () => Experiment;
}

/** Runs a prepared scenario through any driver, measures it, and writes its folder. A replay writes no journal of its own. */
export async function runWith(
  experiment: Experiment,
  drive: Driver,
  options: RunOptions,
  variant: Variant = {},
): Promise<SavedRun> {
  const { replayOf, sitting, leaks, pager } = variant;
  if (experiment.keeping === 'disk' && !pager) {
    return withSpool((own) => runWith(experiment, drive, options, { ...variant, pager: own }));
  }
  const { out, signal } = options;
  const clock = sitting ? 'sitting' : (options.clock ?? 'modelled');
  for (const warning of experiment.warnings) options.onWarning?.(warning);
  const folder =
    out === undefined
      ? undefined
      : new RunFolder(out, experiment, replayOf === undefined ? clock : undefined, (warning) =>
          options.onWarning?.(warning),
        );

  try {
    const beganMs = performance.now();
    const outcome = await drive(
      {
        signal,
        pager,
        onProgress: (timeUs) => options.onProgress?.(timeUs / 1e6, experiment.scenario.duration / 1e6),
        onReport: (report) => folder?.journal?.add(report),
      },
      folder,
    );
    const wallSeconds = (performance.now() - beganMs) / 1e3;
    pager?.throwIfFailed();
    folder?.journal?.finish(outcome);
    const isRepeatable = clock === 'modelled' && replayOf === undefined;
    const assessed = viewOf(
      sitting?.() ?? experiment,
      outcome,
      wallSeconds,
      isRepeatable ? await judgeRepeats(experiment, outcome) : undefined,
    );
    pager?.throwIfFailed();
    // A second run, if there was one, has settled the matter.
    if (leaks && assessed.result.guarantees.determinism.cases === 0) assessed.result.warnings.push(...leaks.warnings);
    const shown = shownRun(assessed);
    if (folder) {
      const again = isRepeatable
        ? `run ${shellWord(join(folder.path, SCENARIO_FILE))}`
        : `replay ${shellWord(replayOf ?? folder.path)}`;
      folder.writeResults(assessed);
      await report(shown, folder, `mirrorlab ${again}`);
    }
    return { ...(pager ? withoutSeries(assessed) : runInMemory(assessed)), out: folder?.path, shown: shown.result };
  } finally {
    if (signal?.reason instanceof StrayError) signal.reason.locate(experiment.models);
    folder?.close();
  }
}

async function report(shown: RunView, folder: RunFolder, command: string): Promise<void> {
  const { status, violations } = shown.result;
  // What led up to a run's end matters more than its last moment, so only a finished run opens zoomed in.
  const focusSeconds = status === 'finished' ? violations.flatMap(({ time }) => time ?? []).at(0) : undefined;
  const files = await renderReport(shown, { command, focusSeconds });
  for (const [file, content] of files) folder.write(file, content);
}
