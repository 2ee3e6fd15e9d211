import { fingerprintOf } from '../core/control/fingerprint.ts';
import { World, type SyncMode } from '../core/control/world.ts';
import { linear, real, SimObject } from '../core/index.ts';
import type { Estimator, ModelClass, OutputOptions, Reading, Step, ValueType } from '../core/index.ts';
import type { Letter } from '../core/objects/events.ts';
import { columnOf } from '../core/recording/column.ts';
import { STEP, widthOf } from '../core/recording/recording.ts';
import { simulate } from '../transport/in-process/simulation.ts';
import type { LinkSettings } from '../transport/links/settings.ts';
import type { Outcome } from '../transport/outcome.ts';
import type { HostSettings, Plan } from '../transport/plan.ts';

export const MS = 1000;
export const SYNC_MODES: readonly SyncMode[] = ['bounded', 'lockstep', 'free'];
export const ROUGH: LinkSettings = { delayUs: 40 * MS, jitterUs: 35 * MS, loss: 0.1, duplicate: 0.05 };

export interface ObjectSketch {
  Model: ModelClass;
  /** Default: `a`. */
  on?: string;
  /** Default: 50. */
  rateHz?: number;
  params?: object;
  inputs?: Record<string, string>;
  estimator?: Estimator;
}

/** A scenario without its file. By default: one second, bounded at 100 ms, linear, no detection, a perfect network. */
export interface WorldSketch {
  objects: Record<string, ObjectSketch>;
  /** The classes that are spawned. */
  classes?: Record<string, ModelClass>;
  controllers?: Record<string, Partial<HostSettings> & { joinsUs?: number; leavesUs?: number }>;
  seconds?: number;
  seed?: number;
  sync?: SyncMode;
  latencyUs?: number;
  peers?: 'all' | 'mirrors';
  estimator?: Estimator;
  detectsJumps?: boolean;
  network?: LinkSettings;
  /** One direction, as `a>b`. */
  links?: Record<string, LinkSettings>;
  isPaced?: boolean;
  script?: Letter[];
  /** Inputs, as `object.port`. */
  watch?: string[];
}

export function planOf(sketch: WorldSketch): Plan {
  const { seconds = 1, seed = 1, sync = 'bounded', latencyUs = 100 * MS, peers = 'all', watch = [] } = sketch;
  const { estimator: defaultEstimator = linear, detectsJumps = false, isPaced = true, script = [] } = sketch;
  const placed = Object.values(sketch.objects).map(({ on = 'a' }) => on);
  const names = [...new Set([...placed, ...Object.keys(sketch.controllers ?? {})])].sort();
  const defaults = { joinsUs: 0, leavesUs: Infinity, costUs: 0, slowdowns: [], pauses: [] };
  const controllers = names.map((name) => ({ name, ...defaults, ...sketch.controllers?.[name] }));
  const objects = Object.entries(sketch.objects).map(([name, { on = 'a', estimator, ...object }]) => ({
    ...{ name, rateHz: 50, params: {}, inputs: {}, path: ['objects', name], ...object },
    owner: names.indexOf(on),
    bornUs: controllers[names.indexOf(on)].joinsUs,
    pattern: { estimator, defaultEstimator, detectsJumps },
  }));
  const classes = new Map(Object.entries(sketch.classes ?? {}));
  const durationUs = Math.round(seconds * 1e6);
  const world = new World({ seed, durationUs, sync, latencyUs, peers, controllers, objects, classes });
  const sources = world.objects.flatMap(({ spec, inputs }) =>
    inputs.flatMap(({ name, source }) => (source && watch.includes(`${spec.name}.${name}`) ? [source] : [])),
  );
  return {
    ...{ world, hosts: controllers, isPaced, script },
    link: (from, to) => sketch.links?.[`${names[from]}>${names[to]}`] ?? sketch.network ?? {},
    watching: { isWatched: ({ spec }, input) => watch.includes(`${spec.name}.${input}`), sources: new Set(sources) },
  };
}

export type Run = Outcome & { fingerprint: string };

/** Runs a world to its end, whatever that is. */
export function attempt(sketch: WorldSketch): Run {
  const outcome = simulate(planOf(sketch));
  return { ...outcome, fingerprint: fingerprintOf(outcome.sites.map(({ digest }) => digest)) };
}

/** Runs a world that has to finish. */
export function run(sketch: WorldSketch): Run {
  const outcome = attempt(sketch);
  const halt = outcome.sites.find((site) => site.halt)?.halt;
  if (halt) throw new Error(halt.kind === 'model' ? halt.message : `blocked, waiting for ${halt.awaited.join()}`);
  return outcome;
}

/** One column of a controller's steps. */
export const stepsOf = ({ recording }: Outcome, controller: string, column: keyof typeof STEP): number[] => [
  ...columnOf(recording.table('steps', controller, widthOf(STEP)), STEP[column]),
];

/** A class with no ports, whose step is `act`. */
export const actor = (act: (self: SimObject, step: Step) => void): ModelClass =>
  class extends SimObject {
    step(step: Step) {
      act(this, step);
    }
  };

/** A class whose output `value` is `at(time)`, and is left unset where that is undefined. */
export const source = <T = number>(
  at: (time: number) => T | undefined,
  type = real as ValueType<T>,
  options: OutputOptions<T> = {},
): ModelClass =>
  class extends SimObject {
    value = this.output(type, options);

    step({ time }: Step) {
      const value = at(time);
      if (value !== undefined) this.value.set(value);
    }
  };

export type Sighting = Reading<unknown> & { timeUs: number };

/** A class that reads its input `value` at every step, and the list of what it saw. */
export function viewer(): { Model: ModelClass; seen: Sighting[] } {
  const seen: Sighting[] = [];
  class Viewer extends SimObject {
    value = this.input();

    step({ timeUs }: Step) {
      seen.push({ timeUs, ...this.value.reading() });
    }
  }
  return { Model: Viewer, seen };
}

/** What a reader on controller `on` sees of the output `value` of an object on controller `a`. */
export function view(Model: ModelClass, on = 'a', sketch: Partial<WorldSketch> = {}): Sighting[] {
  const { Model: Viewer, seen } = viewer();
  run({ ...sketch, objects: { source: { Model }, view: { Model: Viewer, on, inputs: { value: 'source.value' } } } });
  return seen;
}
