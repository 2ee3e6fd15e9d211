import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { run, type RunOptions, type SavedRun } from './actions/run.ts';
import { durationSeconds, withScenarioFlags, type ScenarioFlags } from './options.ts';
import { problemsOf, summaryOf } from './summary.ts';
import { interruptibly, printable } from './terminal.ts';
import { Progress } from './progress.ts';

type RunFlags = ScenarioFlags & Pick<RunOptions, 'transport' | 'clock'> & { timeout?: number };

/** Runs with progress and Ctrl-C, prints the result and sets the exit status. */
export async function showRun(
  { json, out }: ScenarioFlags,
  start: (options: RunOptions) => Promise<SavedRun>,
): Promise<void> {
  const progress = new Progress();
  const told = new Set<string>();
  const onWarning = (warning: string): void => {
    if (!told.has(warning)) console.error(printable(`warning: ${warning}`));
    told.add(warning);
  };
  const saved = await interruptibly((signal) =>
    start({ out: out ?? true, series: false, signal, onProgress: progress.showRun, onWarning }),
  ).finally(progress.end);

  const { result, out: folder = '.' } = saved;
  result.warnings.forEach(onWarning);
  console.log(
    json ? JSON.stringify(result, null, 2) : `${summaryOf(saved.shown)}\n\nreport: ${join(folder, 'report.html')}`,
  );
  for (const problem of problemsOf(result)) console.error(problem);
  process.exitCode = result.violations.length > 0 ? 1 : 0;
}

export function addRun(program: Command): void {
  withScenarioFlags(program.command('run'))
    .description('run a scenario, and report what each host saw and how wrong it was')
    .addOption(
      new Option('--transport <name>', 'zeromq runs each controller in a process of its own').choices([
        'in-process',
        'zeromq',
      ]),
    )
    .addOption(new Option('--clock <name>', 'real follows the wall clock, over zeromq').choices(['modelled', 'real']))
    .option('--timeout <duration>', 'how long a step may hang (default: 30s)', durationSeconds)
    .action((scenario: string, { timeout, ...flags }: RunFlags) =>
      showRun(flags, (options) => run(scenario, { ...flags, ...options, timeoutSeconds: timeout })),
    );
}
