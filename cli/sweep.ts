import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import { DEFAULT_STEP_TIMEOUT_SECONDS } from '../experiments/check/guarded-run.ts';
import { parseAxis, SOURCE } from '../experiments/sweep/axes.ts';
import { MAX_RUNS } from '../experiments/sweep/grid.ts';
import { isFailure } from '../experiments/sweep/rows.ts';
import type { QuantityName } from '../viz/sweep/quantities.ts';
import { failureLines, progressText, summaryLines, tableOf } from '../viz/sweep/summary.ts';
import { shellWord } from './actions/shell-word.ts';
import { runCommand, sweep, type SavedSweep, type SweepOptions } from './actions/sweep.ts';
import { durationSeconds, wholeNumber, withScenarioFlags, type ScenarioFlags } from './options.ts';
import { poolOptionsOf, withPoolFlags, type PoolFlags } from './pool-options.ts';
import { Progress } from './progress.ts';
import { interruptibly, printable, table } from './terminal.ts';

interface SweepFlags extends ScenarioFlags, PoolFlags, Pick<SweepOptions, 'vary' | 'seeds' | 'fresh' | 'plot'> {
  signal?: string;
  stepTimeout?: number;
}

function addAxis(assignment: string, earlier: object = {}): object {
  const { path, values } = parseAxis(assignment);
  if (!Object.hasOwn(earlier, path)) return { ...earlier, [path]: values };
  throw new InputError('it is varied twice; list all its values in one --vary', { file: SOURCE, path: [path] });
}

/** Undefined if Ctrl-C came while the grid was still being checked. Progress goes to standard error. */
async function sweepAloud(scenario: string, options: SweepOptions & PoolFlags): Promise<SavedSweep | undefined> {
  const progress = new Progress();
  progress.show('checking the grid');
  let beganMs: number | undefined;
  try {
    return await interruptibly((signal) =>
      sweep(scenario, {
        ...options,
        ...poolOptionsOf(options, progress),
        signal,
        onProgress: (done) =>
          progress.show(progressText(done, (performance.now() - (beganMs ??= performance.now())) / 1e3)),
      }).catch((error: unknown) => {
        if (error !== signal.reason) throw error;
        return undefined;
      }),
    );
  } finally {
    progress.end();
  }
}

async function showSweep(scenario: string, { json, out, signal, stepTimeout, ...flags }: SweepFlags): Promise<void> {
  const named = { measured: signal, stepTimeoutSeconds: stepTimeout };
  const saved = await sweepAloud(scenario, { ...flags, ...named, out: out ?? true });
  process.exitCode = saved?.result.status === 'passed' ? 0 : 1;
  if (!saved) return console.error('interrupted before the first run');

  const { result } = saved;
  for (const warning of result.warnings) console.error(printable(`warning: ${warning}`));
  const { above, below } = summaryLines(result, flags.plot);
  const files = [`rows: ${join(saved.out ?? '', 'rows.csv')}`, `report: ${join(saved.out ?? '', 'report.html')}`];
  const summary = [...above, '', ...table(tableOf(result, flags.plot)), ...below, '', ...files];
  console.log(json ? JSON.stringify(result, null, 2) : printable(summary.join('\n')));
  const failure = result.rows.find(isFailure);
  const repeat = failure ? [`to see the first: ${runCommand(shellWord(scenario), failure)}`] : [];
  for (const line of [...failureLines(result), ...repeat]) console.error(printable(line));
  if (result.status === 'interrupted') console.error('interrupted: the same command goes on from here');
}

export function addSweep(program: Command): void {
  withPoolFlags(withScenarioFlags(program.command('sweep')))
    .description(`run a scenario over a grid of values and seeds, up to ${MAX_RUNS} runs, and plot the results`)
    .option('--vary <path=a,b,c>', 'the values of any key, such as network.delay=20ms,60ms; may be repeated', addAxis)
    .option('--seeds <n>', "seeds for each point, counted up from the scenario's (default: 1)", wholeNumber)
    .option('--signal <name>', 'the signal or wildcard whose errors are shown (default: the first)')
    .option(
      '--plot <measures>',
      'the measures to show, such as p99Error,measure-NAME',
      (text) => text.split(',') as QuantityName[],
    )
    .option('--fresh', 'run every row, and use none from an earlier attempt')
    .option(
      '--step-timeout <duration>',
      `a longer step makes its run an error (default: ${DEFAULT_STEP_TIMEOUT_SECONDS}s)`,
      durationSeconds,
    )
    .action(showSweep);
}
