import { EMPTY_DIGEST, fingerprintOf, type Digest } from '../../core/control/fingerprint.ts';
import type { Pager } from '../../core/recording/pager.ts';
import type { Stepper } from '../../transport/in-process/driver.ts';
import { Playback } from '../../transport/in-process/playback.ts';
import { Simulation } from '../../transport/in-process/simulation.ts';
import type { Outcome } from '../../transport/outcome.ts';
import type { Plan } from '../../transport/plan.ts';
import type { Site } from '../../transport/site.ts';
import { Sitting } from '../sitting/sitting.ts';
import type { Journal, Mark } from './journal.ts';

/** A controller's marks, and the last of them that the second run has reached. */
interface Trail {
  readonly site: Site;
  readonly marks: readonly Mark[];
  passed: number;
  expected: Digest;
  actual: Digest;
}

const CUT_SHORT = { place: 'run', message: 'the journal ends before the run does' };

/**
 * Runs a journalled run again. One that was cut short has left each controller at a date of its own, so digests are
 * compared controller by controller, each at the last mark that it reaches.
 */
export class Rerun implements Stepper {
  readonly #engine: Simulation | Playback | Sitting;
  readonly #trails: Trail[];
  /** Whether every controller of the first run finished or halted by itself. */
  readonly isWhole: boolean;
  readonly #endUs: number;
  readonly #endHostUs: number;

  /** To be watched, a run has to go in order of host time, as a sitting always does. */
  constructor(plan: Plan, journal: Journal, { isWatched = false, pager }: { isWatched?: boolean; pager?: Pager } = {}) {
    const marks = plan.world.settings.controllers.map(({ name }) => journal.marks.get(name) ?? []);
    const last = marks.map((own) => own.at(-1));
    const failuresUs = last.map((mark) => (mark?.halt === 'model' ? mark.nextUs : undefined));
    const hasFailed = failuresUs.some((timeUs) => timeUs !== undefined);
    this.isWhole = last.every((mark) => mark && (hasFailed || mark.halt !== undefined || mark.nextUs === Infinity));
    // Whatever cut the run short, such as a model that hangs, may wait at any controller's first unrecorded step.
    const reachedUs = last.map((mark, i) => (mark?.halt ? Infinity : (mark?.nextUs ?? plan.world.firstStepsUs[i])));
    this.#endUs = this.isWhole || journal.clock !== 'modelled' ? Infinity : Math.min(...reachedUs);
    this.#endHostUs = this.isWhole || journal.clock !== 'sitting' ? Infinity : journal.hostUs;
    if (journal.clock === 'real') this.#engine = new Playback(plan, journal.recording, failuresUs, pager);
    else if (journal.clock === 'sitting' || isWatched) this.#engine = new Sitting(plan, journal.changes);
    else this.#engine = new Simulation(plan, pager);
    this.#trails = this.#engine.sites.map((site, i) => {
      const { digest } = site.summary();
      return { site, marks: marks[i], passed: 0, expected: digest, actual: digest };
    });
  }

  get nextUs(): number {
    const { nextUs } = this.#engine;
    const isPast = (this.sitting?.wakeUs ?? 0) >= this.#endHostUs;
    return nextUs < this.#endUs && !isPast ? nextUs : Infinity;
  }

  /** The host time of the next thing to happen, if it is watched. */
  get wakeUs(): number {
    return this.nextUs < Infinity && 'wakeUs' in this.#engine ? this.#engine.wakeUs : Infinity;
  }

  get isOver(): boolean {
    return this.nextUs === Infinity;
  }

  /** What people made of it, if it goes in order of host time. */
  get sitting(): Sitting | undefined {
    return this.#engine instanceof Sitting ? this.#engine : undefined;
  }

  get sites(): Site[] {
    return this.#engine.sites;
  }

  advance(): void {
    this.#engine.advance();
    for (const trail of this.#trails) {
      const { site, marks } = trail;
      for (; trail.passed < marks.length && marks[trail.passed].nextUs <= site.nextUs; trail.passed++) {
        const { nextUs, halt, digest } = marks[trail.passed];
        // The digest after a failure includes part of the step that failed.
        if (nextUs === site.nextUs && (halt === 'model') !== (site.halt?.kind === 'model')) break;
        if (digest) Object.assign(trail, { expected: digest, actual: site.summary().digest });
      }
    }
  }

  outcome(interruption?: Outcome['interruption']): Outcome {
    for (const { site, marks } of this.#trails) {
      const last = marks.at(-1);
      const isBlocked = last?.halt === 'blocked' && last.nextUs === site.nextUs;
      if (isBlocked) site.halt ??= { kind: 'blocked', awaited: site.awaited };
    }
    const outcome = this.#engine.outcome(interruption);
    const hasEnded = outcome.sites.some(({ halt }) => halt) || outcome.sites.every(({ nextUs }) => nextUs === Infinity);
    return hasEnded ? outcome : { ...outcome, interruption: interruption ?? CUT_SHORT };
  }

  /** The first run's and this one's, either at their ends or at the last marks that both reached. */
  fingerprints(atEnd: boolean): { expected: string; actual: string } {
    const trails = this.#trails;
    if (!atEnd) {
      return {
        expected: fingerprintOf(trails.map(({ expected }) => expected)),
        actual: fingerprintOf(trails.map(({ actual }) => actual)),
      };
    }
    return {
      expected: fingerprintOf(
        trails.flatMap(({ marks }) => marks.slice(-1).map(({ digest }) => digest ?? EMPTY_DIGEST)),
      ),
      actual: fingerprintOf(trails.map(({ site }) => site.summary().digest)),
    };
  }
}
