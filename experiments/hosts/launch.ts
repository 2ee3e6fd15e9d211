import { randomUUID } from 'node:crypto';
import { InputError } from '../../core/errors.ts';
import type { DriverOptions, Outcome } from '../../transport/outcome.ts';
import { ANY_LOOPBACK_PORT } from '../../transport/zeromq/address.ts';
import { gather } from '../../transport/zeromq/gatherer.ts';
import type { Clock } from '../../transport/zeromq/site-runner.ts';
import type { Experiment } from '../experiment.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../watchdog.ts';
import { manifestOf } from './manifest.ts';
import { SiteProcess } from './site-process.ts';

export interface ProcessOptions {
  clock: Clock;
  /** How long a controller may take to start, or to run one step. Default: 30; at least 1. */
  timeoutSeconds?: number;
}

/** Every two controllers have a connection, and a message after each step. */
const MAX_PROCESSES = 64;

/** Throws an InputError unless the experiment can be run as processes. */
export function checkForProcesses(
  { plan, givenModels }: Experiment,
  { clock, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: ProcessOptions,
): Required<ProcessOptions> {
  if (Object.keys(givenModels).length > 0) {
    throw new InputError(
      'classes passed in code cannot reach another process: export them from a file, and name it under `models` in the scenario',
    );
  }
  if (plan.hosts.length > MAX_PROCESSES) {
    throw new InputError(`there are ${plan.hosts.length} controllers, and the limit over ZeroMQ is ${MAX_PROCESSES}`);
  }
  if (!(timeoutSeconds >= 1)) throw new InputError('the time-out must be at least 1s');
  return { clock, timeoutSeconds };
}

/**
 * Runs each controller in a child process. It uses loopback and ignores the scenario's addresses and keys, so that a
 * scenario for several hosts can be tried on one.
 */
export async function runOverZeromq(experiment: Experiment, options: DriverOptions & ProcessOptions): Promise<Outcome> {
  const { plan } = experiment;
  const shared = { ...checkForProcesses(experiment, options), run: randomUUID() };
  const sites = plan.hosts.map(
    (_, index) => new SiteProcess(experiment, { ...shared, index, address: ANY_LOOPBACK_PORT }, plan.hosts.length),
  );
  try {
    return await gather(plan, manifestOf(experiment, options.clock), sites, { ...options, ...shared });
  } finally {
    await Promise.all(sites.map((site) => site.kill()));
  }
}
