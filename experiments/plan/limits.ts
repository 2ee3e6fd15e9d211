import { InputError } from '../../core/errors.ts';
import type { Plan } from '../../transport/plan.ts';
import type { ParsedScenario } from '../scenario/schema.ts';
import { withThousands } from '../thousands.ts';

/** Each is some hours of computing. */
const MAX_OBJECT_STEPS = 1e11;
const MAX_FRAMES = 1e10;
/** Controller steps and watched reads: a few gigabytes in memory, or about a hundred on disk. */
const MAX_RECORDED_ROWS = { memory: 2e7, disk: 1e9 };

/** Where the bulk of a run's recording is kept. */
export type Keeping = keyof typeof MAX_RECORDED_ROWS;

function check(count: number, what: string, limit: number, advice: string): void {
  if (count <= limit) return;
  const [found, most] = [Math.ceil(count), limit].map(withThousands);
  throw new InputError(`the run would ${what.replace('N', found)}, and the limit is ${most}; ${advice}`, {
    path: ['duration'],
  });
}

const checkSteps = (steps: number): void =>
  check(steps, 'take N object steps', MAX_OBJECT_STEPS, 'shorten it or lower its rates');

/** What can be refused before a single object is made, which for a million of them takes a while. */
export function checkDeclaredSteps({ objects, controllers, duration }: ParsedScenario): void {
  if (Object.values(controllers).some((keys) => keys?.joins ?? keys?.leaves)) return;
  checkSteps(Object.values(objects).reduce((sum, { count = 1, rate }) => sum + (count * rate * duration) / 1e6, 0));
}

/** Objects made during the run cannot be counted. */
export function sizeOf({ world, watching }: Plan): { objectSteps: number; controllerSteps: number; reads: number } {
  const { controllers } = world.settings;
  const stepsAt = (rateHz: number, owner: number): number =>
    Math.ceil((Math.max(0, world.endUs(owner) - controllers[owner].joinsUs) * rateHz) / 1e6);
  const rates = controllers.map(() => new Set<number>());
  let [objectSteps, controllerSteps, reads] = [0, 0, 0];
  for (const object of world.objects) {
    const { rateHz, owner } = object.spec;
    const steps = stepsAt(rateHz, owner);
    if (!rates[owner].has(rateHz)) controllerSteps += steps;
    rates[owner].add(rateHz);
    objectSteps += steps;
    for (const { name } of object.inputs) if (watching.isWatched(object, name)) reads += steps;
  }
  return { objectSteps, controllerSteps, reads };
}

/** Refuses a run that could not finish, before it starts. */
export function checkLimits(plan: Plan, keeping: Keeping): void {
  const { controllers, sync, peers } = plan.world.settings;
  const { objectSteps, controllerSteps, reads } = sizeOf(plan);
  checkSteps(objectSteps);
  check(
    controllerSteps + reads,
    `record N controller steps and watched reads${keeping === 'memory' ? ' in memory' : ''}`,
    MAX_RECORDED_ROWS[keeping],
    'shorten it or watch fewer inputs',
  );
  if (sync === 'free' || peers === 'mirrors') return;
  check(
    controllerSteps * (controllers.length - 1),
    'send N frames',
    MAX_FRAMES,
    'shorten it, or use fewer controllers or peers: mirrors',
  );
}
