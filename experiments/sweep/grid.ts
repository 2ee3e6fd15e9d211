import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../core/errors.ts';
import { randomOffsets } from '../check/variation.ts';
import { prepare, type Experiment, type ScenarioOptions } from '../experiment.ts';
import { varyAnyKey } from '../pool/workbench.ts';
import type { Overrides } from '../scenario/overrides.ts';
import type { Scenario } from '../scenario/schema.ts';
import { checkAxis, combinations, pointText, SOURCE } from './axes.ts';
import type { Axis } from './result.ts';
import { checkSignal } from './signals.ts';

/** Rows are kept in memory and written as one JSON text, which at this size can be hundreds of megabytes. */
export const MAX_RUNS = 50_000;

export interface GridOptions extends ScenarioOptions {
  /** The values of each key, by path: `{ 'network.delay': ['20ms', '60ms'] }`. The first changes slowest. */
  vary?: Readonly<Record<string, readonly unknown[]>>;
  /** How many seeds to run each point with, counted up from the scenario's. Default: 1. */
  seeds?: number;
  /** The signal, or wildcard of `watch`, whose errors are shown. Default: the first wildcard, or else the first signal. */
  measured?: string;
}

interface GridPoint {
  /** One for each axis. */
  readonly values: readonly unknown[];
  /** What turns the grid's `base` into this point. */
  readonly overrides: Overrides;
}

/** Every point of it is known to be a scenario that can run. */
export interface Grid {
  readonly base: Experiment;
  /** What turned the scenario as written into `base`. */
  readonly baseOverrides: Overrides;
  readonly axes: Axis[];
  readonly seeds: number[];
  readonly points: readonly GridPoint[];
  readonly measured: string | undefined;
  /** The hash of each file that any point reads, by absolute path. */
  readonly files: ReadonlyMap<string, string>;
}

const keysOf = (path: string): string[] => path.replace(/\[(\d+)\]/g, '.$1').split('.');
const isWithin = (path: string, outer: string): boolean => keysOf(outer).every((key, i) => keysOf(path)[i] === key);

/** Throws an InputError if the grid is too large, or if any one of its points cannot run. */
export async function planGrid(source: string | Scenario, options: GridOptions, abort?: AbortSignal): Promise<Grid> {
  const given = Object.entries(options.vary ?? {}).map(([path, values]) => ({ path, values }));
  given.forEach(checkAxis);
  const axes = given.filter(({ path }) => path !== 'seed');
  const listedSeeds = seedsListed(options);
  const seedCount = listedSeeds?.length ?? options.seeds ?? 1;
  checkSize(axes, seedCount);

  // A key that is set inside a varied one would be replaced along with it, so it is applied afterwards.
  const set = Object.entries(options.set ?? {});
  const inner = set.filter(([path]) => axes.some((axis) => isWithin(path, axis.path)));
  const baseOverrides = Object.fromEntries(set.filter((entry) => !inner.includes(entry)));
  const base = await prepare(source, { ...options, set: baseOverrides });

  const files = new Map<string, string>();
  const points: GridPoint[] = [];
  for (const values of combinations(axes.map((axis) => axis.values))) {
    const changes = [...inner, ...axes.map(({ path }, i) => [path, values[i] ?? null] as const)];
    const overrides = Object.fromEntries(changes.sort(([a], [b]) => keysOf(a).length - keysOf(b).length));
    const experiment = await varyAnyKey(base, overrides).catch((error: unknown) => {
      throw error instanceof InputError ? refusalOf(error, pointText(axes, values)) : error;
    });
    if (options.measured !== undefined) checkSignal(options.measured, experiment);
    for (const [path, { sha256 }] of [...base.files.used, ...experiment.files.used]) files.set(path, sha256);
    points.push({ values, overrides: { ...overrides, ...randomOffsets(experiment) } });
    await setImmediate();
    abort?.throwIfAborted();
  }
  const seeds = listedSeeds ?? Array.from({ length: seedCount }, (_, i) => base.scenario.seed + i);
  if (!seeds.every(Number.isSafeInteger)) throw new InputError('every seed is a whole number below 2^53');
  // A row names its seed apart.
  delete baseOverrides.seed;
  return { base, baseOverrides, axes, seeds, points, measured: options.measured, files };
}

function seedsListed({ vary, seeds, seed }: GridOptions): number[] | undefined {
  if (vary?.seed === undefined) return undefined;
  if (seeds === undefined && seed === undefined) return [...vary.seed] as number[];
  throw new InputError('this lists the seeds, so leave out --seed and --seeds', { file: SOURCE, path: ['seed'] });
}

function checkSize(axes: readonly Axis[], seedCount: number): void {
  if (!Number.isSafeInteger(seedCount) || seedCount < 1) {
    throw new InputError(`the number of seeds is at least 1, not ${seedCount}`);
  }
  const sizes = [...axes.map(({ values }) => values.length), seedCount];
  const runs = sizes.reduce((product, size) => product * size);
  if (runs <= MAX_RUNS) return;
  const [found, most] = [runs, MAX_RUNS].map((count) => count.toLocaleString('en-US'));
  throw new InputError(`the grid has ${found} runs (${sizes.join(' × ')} seeds), and the limit is ${most}; split it`);
}

function refusalOf({ reason, place }: InputError, point: string): InputError {
  return new InputError(`${reason} (with ${point})`, { ...place, file: place.file === '--set' ? SOURCE : place.file });
}
