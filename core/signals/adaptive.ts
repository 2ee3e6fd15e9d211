import { OLDEST_LAG } from './adaptive-experts.ts';
import { forecast, learn, newLearner, type Learner } from './adaptive-learner.ts';
import { CONTEXT_STEPS, samplesInReach, Trail, TRAIL_SAMPLES } from './adaptive-trail.ts';
import type { Extrapolator, Window } from './estimators.ts';
import { MAX_WIDTH } from './geometry.ts';
import { TIME, VALUE } from './history.ts';
import type { Field } from './value-type.ts';

/** How many samples ahead it learns to look. A read uses the nearest. */
const LEADS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 26, 32, 40];
/** A lead can be tried out only on a past several times as long. Until there is one, a shorter lead stands in. */
const SAMPLES_PER_LEAD = 3;
/** A lead that no read has used for this many samples is forgotten, which keeps the state small. */
const IDLE_SAMPLES = 500;

/** What has been learnt about looking a set number of samples ahead. */
interface Outlook {
  readonly lead: number;
  learntUntilUs: number;
  /** One for each continuous field. */
  readonly learners: Learner[];
}

export interface AdaptiveState {
  outlooks: Outlook[];
}

const trail = new Trail();
const move = new Float64Array(MAX_WIDTH);

/**
 * Learns from a signal's own past how best to extrapolate it. Each read first tries its experts on the samples that
 * have come since the last read of about that horizon, and then asks them.
 */
export const adaptive: Extrapolator<AdaptiveState> = {
  name: 'adaptive',
  samples: TRAIL_SAMPLES,
  initialState: () => ({ outlooks: [] }),
  extrapolate(window, dateUs, state, out) {
    const reach = samplesInReach(window);
    if (reach < 2) return;
    const newestUs = timeUsAt(window, 0);
    const gapUs = usualGapUs(window, reach);
    const horizonUs = dateUs - newestUs;
    const lead = nearestLead(Math.min(horizonUs / gapUs, reach / SAMPLES_PER_LEAD));
    const outlook = outlookFor(state, lead, newestUs - IDLE_SAMPLES * gapUs);

    // A trial needs three samples to start from, or it would be unfair to the parabola.
    let unlearnt = 0;
    while (unlearnt + lead + 2 < reach && timeUsAt(window, unlearnt) > outlook.learntUntilUs) unlearnt++;
    outlook.learntUntilUs = newestUs;

    let place = 0;
    for (const field of window.history.type.fields) {
      if (field.isDiscrete) continue;
      const learner = (outlook.learners[place++] ??= newLearner(timeUsAt(window, reach - 1)));
      trail.load(window, field, Math.min(reach, unlearnt + lead + OLDEST_LAG + CONTEXT_STEPS + 1));
      for (let target = unlearnt - 1; target >= 0; target--) learn(learner, trail, target, lead);
      forecast(learner, { trail, origin: 0, horizonUs, learntHorizonUs: lead * gapUs }, move);
      moveField(window, field, out);
    }
  },
};

const timeUsAt = ({ history, newest }: Window, age: number): number => history.data[history.slot(newest + age) + TIME];

/** The median of the mean gaps in three parts of the past, so that one outage does not count. */
function usualGapUs(window: Window, reach: number): number {
  const steps = Math.floor((reach - 1) / 3);
  if (steps === 0) return timeUsAt(window, 0) - timeUsAt(window, 1);
  const spanUs = (part: number): number => timeUsAt(window, part * steps) - timeUsAt(window, (part + 1) * steps);
  const [a, b, c] = [spanUs(0), spanUs(1), spanUs(2)];
  return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c)) / steps;
}

function nearestLead(samples: number): number {
  let place = 0;
  while (place + 1 < LEADS.length && samples * samples > LEADS[place] * LEADS[place + 1]) place++;
  return LEADS[place];
}

function outlookFor(state: AdaptiveState, lead: number, idleSinceUs: number): Outlook {
  state.outlooks = state.outlooks.filter((known) => known.lead === lead || known.learntUntilUs > idleSinceUs);
  let outlook = state.outlooks.find((known) => known.lead === lead);
  if (!outlook) state.outlooks.push((outlook = { lead, learntUntilUs: -1, learners: [] }));
  return outlook;
}

/** Adds `move` to the newest sample. Where that would overflow, the field is held. */
function moveField({ history, newest }: Window, { geometry, components, at }: Field, out: Float64Array): void {
  if (!areFinite(move, 0, geometry.freedom)) return;
  const from = history.slot(newest) + VALUE + at;
  geometry.add(history.data, from, move, out, at);
  if (!areFinite(out, at, components.length)) out.set(history.data.subarray(from, from + components.length), at);
}

function areFinite(numbers: Float64Array, at: number, count: number): boolean {
  for (let i = 0; i < count; i++) if (!Number.isFinite(numbers[at + i])) return false;
  return true;
}
