import { TUNE } from '../../../core/objects/events.ts';
import { VALUE } from '../../../core/signals/history.ts';
import type { Connection } from '../evidence/connections.ts';
import type { Posted } from '../evidence/events.ts';
import { ROUNDING } from '../evidence/lagrange.ts';
import type { Read } from '../evidence/read.ts';
import type { Source } from '../evidence/source.ts';
import { Tally } from '../tally.ts';
import { rounded, seconds } from '../wording.ts';
import type { ReadChecker } from './read-checker.ts';

const FACTORIALS = [1, 1, 2, 6];
const DERIVATIVES = ['value', 'first derivative', 'second derivative', 'third derivative'];

/** The error of an estimate through n samples is within Lagrange's remainder, given a bound on the nth derivative. */
export function extrapolation(handled: Iterable<Posted>): ReadChecker {
  const tally = new Tally('extrapolation', '%');
  const tunedUs = new Map<string, number>();
  for (const { to, type, timeUs } of handled) if (type === TUNE && !tunedUs.has(to)) tunedUs.set(to, timeUs);

  function follow({ input, source, isRecomputable }: Connection): ((read: Read) => void) | undefined {
    const { options, type, samples } = source;
    const { derivativeBounds = [] } = options;
    if (derivativeBounds.length === 0 || !type.isFlat || !isRecomputable) return undefined;
    const truth = new Float64Array(type.width);
    // The bounds were declared for the first parameters, and for the formula if there is one.
    const validUntilUs = Math.min(tunedUs.get(source.blueprint.spec.name) ?? Infinity, leavesFormulaUs(source, truth));
    const size = largestNumber(source);

    return ({ timeUs, standing, newest, oldest, polynomial, value }) => {
      // A value that its samples do not give is held to the bound too, where there is no doubt which samples they are.
      const isPlaced = standing === 'confirmed' || (standing === 'mismatched' && newest - oldest < polynomial.order);
      if (!isPlaced || polynomial.reach <= 0 || source.isInitial(oldest)) return;
      const { order, reach, gain } = polynomial;
      const next = source.rowBefore(timeUs) + 1;
      if (order > derivativeBounds.length || next === samples.length || source.timeUs(next) >= validUntilUs) return;
      if (source.segment(next) !== source.segment(oldest) || !writeTruth(source, next, timeUs, truth)) return;

      const error = distanceBetween(truth, value);
      const limit = derivativeBounds[order - 1];
      // A formula also rounds its time, which moves it by the speed.
      const drift = Number.isFinite(derivativeBounds[0]) ? (derivativeBounds[0] * timeUs) / 1e6 : 0;
      const bound = (limit / FACTORIALS[order]) * reach + ROUNDING * gain * (size + drift);
      if (!Number.isFinite(bound + error)) return;
      const margin = bound > 0 ? 100 * (1 - error / bound) : undefined;
      if (error <= bound) return tally.pass(margin);
      const message =
        `at ${seconds(timeUs)}, ${input} was off by ${rounded(error)}, and the bound is ${rounded(bound)} ` +
        `if the ${DERIVATIVES[order]} of ${source.signal} stays within ${rounded(limit)}, as it declares`;
      tally.fail(input, timeUs, message, margin);
    };
  }

  return { follow, judgement: () => tally.judgement('no watched input estimated an output with derivativeBounds') };
}

/** `next` is the first sample at or after `timeUs`. Between samples, only a formula knows the truth. */
function writeTruth(source: Source, next: number, timeUs: number, truth: Float64Array): boolean {
  const { options, type } = source;
  if (source.timeUs(next) === timeUs) {
    source.read(next, truth);
    return true;
  }
  if (options.truth) type.encode(options.truth(timeUs / 1e6), truth, 0);
  return options.truth !== undefined;
}

/** When the samples first part from the declared formula, as when a subclass takes control. */
function leavesFormulaUs(source: Source, truth: Float64Array): number {
  const { options, type, samples } = source;
  const sample = new Float64Array(type.width);
  for (let row = 0; options.truth && row < samples.length; row++) {
    if (source.isInitial(row)) continue;
    type.encode(options.truth(source.timeUs(row) / 1e6), truth, 0);
    const allowed = ROUNDING * Math.max(1, Math.abs(truth[0]));
    if (!(distanceBetween(truth, source.read(row, sample)) <= allowed)) return source.timeUs(row);
  }
  return Infinity;
}

function largestNumber(source: Source): number {
  const { samples, type } = source;
  let largest = 0;
  for (let row = 0; row < samples.length; row++) {
    for (let i = 0; i < type.width; i++) largest = Math.max(largest, Math.abs(samples.get(row, VALUE + i)));
  }
  return largest;
}

function distanceBetween(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return Math.sqrt(sum);
}
