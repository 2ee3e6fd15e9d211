import { INTERRUPTED, type DriverOptions, type Outcome } from '../outcome.ts';
import type { Simulation } from './simulation.ts';

/** A whole run in one thread, an instant at a time. */
export type Stepper = Pick<Simulation, 'nextUs' | 'sites' | 'advance' | 'outcome'>;

/** How long it computes before it lets signals and progress through. */
const SLICE_MS = 100;

export interface InProcessOptions extends DriverOptions {
  /** Runs a slice of the work, and returns false if it had to stop it because it went on for too long. */
  watchdog?(slice: () => void): boolean;
}

export async function stepThrough(stepper: Stepper, options: InProcessOptions): Promise<Outcome> {
  const slice = (): void => {
    const endMs = performance.now() + SLICE_MS;
    while (stepper.nextUs < Infinity && !options.signal?.aborted && performance.now() < endMs) stepper.advance();
  };
  while (!options.signal?.aborted) {
    if (!options.watchdog) slice();
    else if (!options.watchdog(slice)) return stepper.outcome(hangOf(stepper));
    if (stepper.nextUs === Infinity) return stepper.outcome();
    options.onProgress?.(stepper.nextUs);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return stepper.outcome(INTERRUPTED);
}

export function hangOf({ sites, nextUs }: Stepper): Outcome['interruption'] {
  const place = sites.map(({ running }) => running).find(Boolean) ?? 'run';
  return {
    place,
    message: `${place} did not return from its step at ${nextUs / 1e6} s; if it is only slow, raise --timeout`,
  };
}
