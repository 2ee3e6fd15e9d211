import { newAccount, type Account } from './adaptive-account.ts';
import { keepToBudget } from './adaptive-budget.ts';
import { EXPERTS, Forecasts, type Question, type Scores, type Situation } from './adaptive-experts.ts';
import { arbitrate, emptyLedger, enter, type Ledger } from './adaptive-ledger.ts';
import { addRow, fade, noFit, noMoments, solve, TERMS, type Fit, type Moments } from './adaptive-regression.ts';
import { DEGREES, LARGEST_SQUARE, squaredDistance, type Trail } from './adaptive-trail.ts';
import { MAX_WIDTH } from './geometry.ts';

/** One fit is steady, and the other quick to follow a change. */
const FIT_MEMORIES_SAMPLES = [1000, 120];
const USUAL_MEMORY_SAMPLES = 10;
/** Neighbouring forecasts overlap, so it takes longer to tell experts apart at a longer lead. */
const recentMemorySamples = (lead: number): number => 20 + 4 * lead;
/** The experts' recent losses shrink with the usual loss, or one rough spell would outweigh all the calm after it. */
const MOST_RECENT_TO_USUAL = 3;
/** Mistakes on the first samples stay out of the ledgers, where they would be held against it for long. */
const GRACE_SAMPLES = 40;
/** The budget holds from this long after the first sample. */
const LEARNING_US = 1e6;

/** What is known about forecasting one field a set number of samples ahead. A loss is a squared distance. */
export interface Learner extends Scores {
  readonly moments: Moments[];
  fits: Fit[];
  /** Those in use when the forecasts now falling due were made. Newer ones have seen part of the answer. */
  earlierFits: Fit[];
  trials: number;
  readonly recentLosses: number[];
  topSpeedSquared: number;
  /** The favourite's mean over the last few samples. */
  usualLoss: number;
  readonly ledgers: Record<Situation, Ledger>;
  readonly account: Account;
}

export const newLearner = (firstSampleUs: number): Learner => ({
  moments: FIT_MEMORIES_SAMPLES.map(noMoments),
  fits: FIT_MEMORIES_SAMPLES.map(noFit),
  earlierFits: FIT_MEMORIES_SAMPLES.map(noFit),
  trials: 0,
  recentLosses: new Array<number>(EXPERTS).fill(0),
  topSpeedSquared: 0,
  usualLoss: 0,
  ledgers: { sudden: emptyLedger(), exact: emptyLedger(), untried: emptyLedger(), ordinary: emptyLedger() },
  account: newAccount(firstSampleUs + LEARNING_US),
});

const forecasts = new Forecasts();
const outcome = new Float64Array(MAX_WIDTH);
const losses = emptyLedger();
const expertLosses = new Float64Array(EXPERTS);

export function forecast(learner: Learner, question: Question, move: Float64Array): void {
  forecasts.make(question, learner.fits, learner);
  arbitrate(learner.ledgers[forecasts.situation], forecasts, question.trail.freedom, move);
  keepToBudget(learner.account, question.trail, question.horizonUs, forecasts, move);
}

/** Forecasts the sample of age `target` from `lead` samples before it, and learns from the result. */
export function learn(learner: Learner, trail: Trail, target: number, lead: number): void {
  const { freedom } = trail;
  const origin = target + lead;
  const horizonUs = trail.spanUs(origin, target);
  forecasts.make({ trail, origin, horizonUs, learntHorizonUs: horizonUs }, learner.earlierFits, learner);
  for (let axis = 0; axis < freedom; axis++) outcome[axis] = trail.move(origin, target, axis);

  let size = 0;
  for (let place = 0; place <= DEGREES; place++) {
    const move = place < DEGREES ? forecasts.classics[place] : forecasts.favourite;
    size += losses[place] = squaredDistance(move, outcome, freedom);
  }
  for (let expert = 0; expert < EXPERTS; expert++) {
    size += expertLosses[expert] = squaredDistance(forecasts.experts[expert], outcome, freedom);
  }
  // A rest teaches nothing, and must not make it forget how the signal moves.
  const isAtRest = size === 0;
  for (let i = 0; i < freedom * TERMS; i++) size += forecasts.terms[i] * forecasts.terms[i];

  if (!isAtRest && size < LARGEST_SQUARE) {
    if (learner.trials + lead >= GRACE_SAMPLES) enter(learner.ledgers[forecasts.situation], losses);
    learner.topSpeedSquared *= 1 - 1 / recentMemorySamples(lead);
    // No expert could have foreseen a jump, and its size would drown everything else.
    if (trail.calmSteps[target] >= lead + 2) {
      score(learner, losses[DEGREES], lead);
      learner.topSpeedSquared = Math.max(learner.topSpeedSquared, trail.speedSquared(origin));
      train(learner, freedom);
    }
  }
  if (++learner.trials % lead === 0) refit(learner);
}

function score(learner: Learner, favouriteLoss: number, lead: number): void {
  const { recentLosses } = learner;
  learner.usualLoss += (favouriteLoss - learner.usualLoss) / USUAL_MEMORY_SAMPLES;
  const least = Math.min(...recentLosses);
  const ceiling = MOST_RECENT_TO_USUAL * learner.usualLoss;
  const shrink = least > ceiling ? ceiling / least : 1;
  for (let expert = 0; expert < EXPERTS; expert++) {
    recentLosses[expert] *= shrink;
    recentLosses[expert] += (expertLosses[expert] - recentLosses[expert]) / recentMemorySamples(lead);
  }
}

function train({ moments }: Learner, freedom: number): void {
  FIT_MEMORIES_SAMPLES.forEach((memorySamples, i) => {
    fade(moments[i], 1 - 1 / memorySamples);
    for (let axis = 0; axis < freedom; axis++) addRow(moments[i], forecasts.terms, axis * TERMS, outcome[axis]);
  });
}

/** The ridge is the usual loss, so it damps the weights on a noisy signal and leaves them free on a clean one. */
function refit(learner: Learner): void {
  learner.earlierFits = learner.fits;
  learner.fits = learner.moments.map((moments) => solve(moments, learner.usualLoss));
}
