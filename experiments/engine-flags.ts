// How V8 optimises and collects, which changes no result. It complains of a flag that it lacks, hence the versions.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';

const [USUAL_BUDGET, MANY_RUNS_BUDGET, PATIENT_BUDGET] = [67_584, 400_000, 1_000_000];
/** Making this many objects takes long enough to repay the optimiser. */
const MANY_OBJECTS = 1000;

/** By how many percent the heap may outgrow what was alive, before the next full collection. */
const [GROWTH, SET_UP_GROWTH] = [100, 400];
const SMALL_HEAP_BYTES = 30e6;

const v8Major = (): number => parseInt(process.versions.v8);
/** Only Node 20 has this flag, and only it needs one. */
const hasBudget = (): boolean => v8Major() === 11;
let isPatient = false;
let setsUpLightly = false;

/** For a process that may be one short run, a fifth of which would go on optimising code that is about to end. */
export function optimiseLate(): void {
  isPatient = hasBudget();
  if (isPatient) setFlagsFromString(`--interrupt-budget=${PATIENT_BUDGET}`);
}

/** For a pool, which would spend a sixth of a check on optimising code that runs once a scenario, to no gain. */
export function optimiseForManyRuns(): void {
  if (hasBudget()) setFlagsFromString(`--interrupt-budget=${MANY_RUNS_BUDGET}`);
}

/** Takes `optimiseLate` back for a large world. */
export function optimiseFor(objects: number): void {
  if (isPatient && objects >= MANY_OBJECTS) setFlagsFromString(`--interrupt-budget=${USUAL_BUDGET}`);
}

/** For a process of our own that runs a world: lets `settingUp` have its effect. */
export function optimiseSetUpLightly(): void {
  setsUpLightly = hasBudget();
}

/**
 * Setting up a large world makes hundreds of functions hot at once. With others copied into them, they would queue for
 * the optimiser until the work was done. And most of what it makes stays, so a full collection would find little.
 */
export function settingUp<T>(action: () => T): T {
  if (!setsUpLightly) return action();
  const isSmall = getHeapStatistics().used_heap_size < SMALL_HEAP_BYTES;
  setFlagsFromString(`--no-turbo-inlining --heap-growing-percent=${isSmall ? SET_UP_GROWTH : GROWTH}`);
  try {
    return action();
  } finally {
    setFlagsFromString(`--turbo-inlining --heap-growing-percent=${GROWTH}`);
  }
}

/**
 * For a process of our own that runs a world. V8 would see the vectors of its start-up survive, make all later ones
 * among its old objects, and let those grow to four times what is alive.
 */
export function keepHeapSmall(): void {
  if (v8Major() <= 13) setFlagsFromString(`--no-allocation-site-pretenuring --heap-growing-percent=${GROWTH}`);
}

/** For one of several processes that keep the cores busy. A collection would wait for helper threads that get no turn. */
export function collectAlone(): void {
  if (v8Major() <= 13) setFlagsFromString('--no-parallel-scavenge');
}

/**
 * Node's options for a process that others wait for at every step, and so at each of its collections. A large world then
 * collects a quarter as often, in up to 150 MB more. A small one never grows into that.
 */
export const SELDOM_COLLECTING = ['--max-semi-space-size=64'];
