import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { prepare } from '../../experiments/experiment.ts';
import type { Host, HostEnding } from '../../experiments/hosts/host.ts';
import type { HostOptions } from '../../experiments/hosts/placement.ts';
import { checkName } from '../../experiments/scenario/families.ts';
import type { Scenario } from '../../experiments/scenario/schema.ts';
import { keepingFor, runWith, type RunOptions, type SavedRun } from './run.ts';

export type { HostEnding };

export interface ControllerOptions extends HostOptions, Omit<RunOptions, 'transport' | 'models'> {
  /** Called once this controller can be reached. */
  onListening?(address: string): void;
}

export interface MadeKey {
  name: string;
  /** For `controllers.NAME.key` in the scenario. */
  publicKey: string;
  /** Where the secret key is. */
  file: string;
}

/**
 * Runs one controller of a run that is spread over several hosts. The gatherer's host gets the whole run, as from
 * `run`; any other learns how it ended.
 */
export async function runController(
  scenario: string | Scenario,
  options: ControllerOptions,
): Promise<SavedRun | HostEnding> {
  const host = await prepareHost(scenario, options);
  return host.isGatherer ? gatherAt(host, options) : host.serve(options.signal);
}

/** Checks the scenario, its addresses and its keys. It opens no port yet. */
export async function prepareHost(scenario: string | Scenario, options: ControllerOptions): Promise<Host> {
  const experiment = await prepare(scenario, options, keepingFor(options));
  // ZeroMQ is a native library, which the other commands do without.
  const { Host } = await import('../../experiments/hosts/host.ts');
  const { clock = 'modelled' } = options;
  return new Host(experiment, { ...options, clock }, (address) => options.onListening?.(address));
}

export const gatherAt = (host: Host, options: RunOptions): Promise<SavedRun> =>
  runWith(host.experiment, (driverOptions) => host.gather(driverOptions), options);

/** Makes a CURVE key pair for each controller, with the secret half in `NAME.key`. It overwrites nothing. */
export async function makeKeys(names: readonly string[], folder = '.'): Promise<MadeKey[]> {
  const { writeKeyFile } = await import('../../experiments/hosts/key-files.ts');
  const wanted = [...new Set(names)].map((name) => ({ name, file: join(folder, `${name}.key`) }));
  for (const { name, file } of wanted) {
    checkName(name, []);
    if (existsSync(file)) throw new InputError('this file exists already, so nothing was written', { file });
  }
  return wanted.map(({ name, file }) => ({ name, publicKey: writeKeyFile(file), file }));
}
