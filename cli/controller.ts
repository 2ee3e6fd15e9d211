import { Option, type Command } from 'commander';
import { gatherAt, prepareHost, type ControllerOptions } from './actions/controller.ts';
import { durationSeconds, withScenarioFlags, type ScenarioFlags } from './options.ts';
import { showRun } from './run.ts';
import { interruptibly, printable } from './terminal.ts';

type ControllerFlags = ScenarioFlags &
  Pick<ControllerOptions, 'name' | 'gatherer' | 'key' | 'bind' | 'clock'> & { timeout?: number };

export function addController(program: Command): void {
  withScenarioFlags(program.command('controller'))
    .description('run one controller of a run that is spread over several hosts')
    .requiredOption('--name <name>', 'the controller to run here')
    .option('--gatherer <name>', 'the controller whose host writes the results (default: the first by name)')
    .option('--key <file>', "this controller's secret key (default: NAME.key)")
    .option('--bind <address>', 'where to listen (default: its address in the scenario)')
    .addOption(new Option('--clock <name>', 'real follows the wall clock').choices(['modelled', 'real']))
    .option('--timeout <duration>', 'how long a controller may take to start, or hang (default: 30s)', durationSeconds)
    .action(showController);
}

async function showController(scenario: string, { timeout, ...flags }: ControllerFlags): Promise<void> {
  const { name, json } = flags;
  const onListening = (address: string): void => console.error(printable(`${name} is listening at ${address}`));
  const options = { ...flags, timeoutSeconds: timeout, series: false, onListening };
  const [host, early] = await interruptibly(async (signal) => [await prepareHost(scenario, options), signal] as const);
  const orEarly = (signal = early): AbortSignal => (early.aborted ? early : signal);
  if (host.isGatherer) {
    return showRun(flags, (shown) => gatherAt(host, { ...flags, ...shown, signal: orEarly(shown.signal) }));
  }

  const { status, message } = await interruptibly((signal) => host.serve(orEarly(signal)));
  if (json) console.log(JSON.stringify({ name, status, message }, null, 2));
  else if (status === 'finished') console.log(`${message}; the gatherer has the results`);
  if (status !== 'finished') console.error(printable(`${status}: ${message}`));
  process.exitCode = status === 'finished' ? 0 : 1;
}
