import { guess } from './adaptive-guess.ts';
import { CURVE_STEPS, isExact, likelyLoss, polynomialMove, supportedDegree } from './adaptive-polynomials.ts';
import { leverage, predict, TERMS, type Fit } from './adaptive-regression.ts';
import { DEGREES, squaredDistance, type Trail } from './adaptive-trail.ts';
import { MAX_WIDTH } from './geometry.ts';

/** The experts are the three polynomials, each held to the degree that the latest steps bear out, and then two fits. */
export const EXPERTS = DEGREES + 2;

/** The latest samples hold a sudden step, lie on a polynomial, move far faster than any scored of late, or none of these. */
export type Situation = 'sudden' | 'exact' | 'untried' | 'ordinary';

/** The ages between which a fit's velocities are taken. They spread out, so that a few terms reach far back. */
const LAGS = [0, 1, 2, 3, 4, 6, 8, 11, 16, 24, 36];
export const OLDEST_LAG = LAGS[TERMS];

/** At this leverage, a fit is trusted by half. */
const HALF_TRUST_LEVERAGE = 2;
/** A fit is stretched to at most this many times the horizon that it learnt. */
const MOST_STRETCH = 1.5;
/** Motion is untried if its speed squared is this many times the highest of late. */
const UNTRIED_RATIO = 8;
/** Recent losses are out of date once all are this many times the parabola's likely loss. */
const SMOOTHER_RATIO = 10;
/** A forecast's squared distance from the parabola is at most this many times the parabola's likely loss. */
const STRAY_RATIO = 8;

/** What the latest trials showed. */
export interface Scores {
  /** Means by expert, away from jumps. */
  readonly recentLosses: readonly number[];
  /** The highest from which a scored trial began, fading. It tells what motion the losses speak of. */
  readonly topSpeedSquared: number;
}

export interface Question {
  readonly trail: Trail;
  /** The age of the newest sample that may be used. */
  readonly origin: number;
  readonly horizonUs: number;
  /** The horizon that the fits have learnt, which is near the one asked for. */
  readonly learntHorizonUs: number;
}

const vectors = (count: number): Float64Array[] => Array.from({ length: count }, () => new Float64Array(MAX_WIDTH));

/** What each expert expects of one field, as a move from one sample. Its arrays serve again for every question. */
export class Forecasts {
  situation: Situation = 'ordinary';
  /** Hold, linear and quadratic, as they are. */
  readonly classics = vectors(DEGREES);
  readonly experts = [...this.classics, ...vectors(EXPERTS - DEGREES)];
  /** The move that suits the situation. */
  readonly favourite = new Float64Array(MAX_WIDTH);
  /** A row for each axis: the line's move, what the parabola adds to it, then older changes of velocity. */
  readonly terms = new Float64Array(MAX_WIDTH * TERMS);

  make(question: Question, fits: readonly Fit[], { recentLosses, topSpeedSquared }: Scores): void {
    const { trail, origin, horizonUs } = question;
    const { freedom } = trail;
    const supported = supportedDegree(trail, origin);
    for (let degree = 1; degree < DEGREES; degree++) {
      for (let axis = 0; axis < freedom; axis++) {
        this.classics[degree][axis] = polynomialMove(trail, origin, degree, horizonUs, axis);
      }
      this.experts[degree] = this.classics[Math.min(degree, supported)];
    }

    const isUntried = trail.speedSquared(origin) > UNTRIED_RATIO * topSpeedSquared;
    const leader = isUntried ? supported : leadingDegree(recentLosses);
    const fallback = Math.min(leader, supported);
    this.#writeTerms(question);
    fits.forEach((fit, i) => this.#writeFitted(question, fit, fallback, this.experts[DEGREES + i]));

    this.situation = situationOf(question, supported, isUntried);
    if (this.situation === 'sudden') return this.#favour(Math.min(fallback, 1), freedom);
    if (this.situation === 'exact') return this.#favour(supported, freedom);
    if (isUntried) return guess(trail, origin, horizonUs, supported, this.classics, this.favourite);

    const isTested = trail.stepsSinceJump[origin] >= CURVE_STEPS + 2;
    const curveLoss = isTested ? likelyLoss(trail, origin, 2, CURVE_STEPS, horizonUs) : Infinity;
    if (supported === 2 && SMOOTHER_RATIO * curveLoss < Math.min(...recentLosses)) this.#favour(2, freedom);
    else this.#blend(recentLosses, leader, supported, freedom);

    // Scores come a horizon late, and fits look far back: both would go on with a motion that has ended.
    const stray = squaredDistance(this.favourite, this.classics[2], freedom);
    const allowed = STRAY_RATIO * curveLoss;
    if (stray > allowed) this.#leanToCurve(1 - Math.sqrt(allowed / stray), freedom);
  }

  #favour(degree: number, freedom: number): void {
    for (let axis = 0; axis < freedom; axis++) this.favourite[axis] = this.classics[degree][axis];
  }

  #leanToCurve(share: number, freedom: number): void {
    const { favourite, classics } = this;
    for (let axis = 0; axis < freedom; axis++) favourite[axis] += share * (classics[2][axis] - favourite[axis]);
  }

  /** Terms that would reach past a jump are zero, just as a polynomial drops a degree. */
  #writeTerms({ trail, origin, learntHorizonUs }: Question): void {
    const terms = this.terms.fill(0, 0, trail.freedom * TERMS);
    const steps = trail.calmSteps[origin];
    for (let axis = 0; axis < trail.freedom; axis++) {
      const at = axis * TERMS;
      let newer = 0;
      for (let term = 0; term < TERMS && LAGS[term + 1] <= steps; term++) {
        const velocity = trail.velocityPerUs(origin + LAGS[term + 1], origin + LAGS[term], axis);
        terms[at + term] = (term === 0 ? velocity : newer - velocity) * learntHorizonUs;
        newer = velocity;
      }
      if (steps < 2) continue;
      terms[at + 1] *= (learntHorizonUs + trail.spanUs(origin + 1, origin)) / trail.spanUs(origin + 2, origin);
    }
  }

  /** A fit corrects a polynomial, and only as far as it has seen such motion before: on any other it can be wild. */
  #writeFitted(question: Question, fit: Fit, degree: number, move: Float64Array): void {
    const { trail, origin, horizonUs, learntHorizonUs } = question;
    let novelty = 0;
    for (let axis = 0; axis < trail.freedom; axis++) {
      novelty += leverage(fit, this.terms, axis * TERMS) / HALF_TRUST_LEVERAGE;
    }
    let share = 1 / (1 + novelty * novelty);
    // What a polynomial misses grows as the next power of the horizon.
    for (let power = 0; power <= degree; power++) share *= Math.min(horizonUs / learntHorizonUs, MOST_STRETCH);
    for (let axis = 0; axis < trail.freedom; axis++) {
      const correction =
        predict(fit, this.terms, axis * TERMS) - polynomialMove(trail, origin, degree, learntHorizonUs, axis);
      move[axis] = this.classics[degree][axis] + (share > 0 ? share * correction : 0);
    }
  }

  /** Weights fall as the fourth power of the loss: near equals are averaged, which beats either, and the rest drop out. */
  #blend(recentLosses: readonly number[], leader: number, supported: number, freedom: number): void {
    const least = Math.min(...recentLosses);
    if (recentLosses[leader] === 0) return this.#favour(Math.min(leader, supported), freedom);
    const blend = this.favourite.fill(0, 0, freedom);
    let totalWeight = 0;
    for (let expert = 0; expert < EXPERTS; expert++) {
      // Until the signal curves, the parabola ties with the line. A tie must not earn it a say.
      if (expert === DEGREES - 1 && leader !== expert) continue;
      const merit = recentLosses[expert] === least ? 1 : least / recentLosses[expert];
      const weight = merit * merit * merit * merit;
      totalWeight += weight;
      for (let axis = 0; axis < freedom; axis++) blend[axis] += weight * this.experts[expert][axis];
    }
    for (let axis = 0; axis < freedom; axis++) blend[axis] /= totalWeight;
  }
}

/** The polynomial that has done best of late. */
function leadingDegree([held, line, curve]: readonly number[]): number {
  return curve < Math.min(held, line) ? 2 : line < held ? 1 : 0;
}

function situationOf({ trail, origin }: Question, supported: number, isUntried: boolean): Situation {
  if (trail.calmSteps[origin] < Math.min(2, trail.stepsSinceJump[origin])) return 'sudden';
  return isExact(trail, origin, supported) ? 'exact' : isUntried ? 'untried' : 'ordinary';
}
