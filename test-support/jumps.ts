import { real, type ValueType } from '../core/index.ts';
import { loneOutput } from './lone-output.ts';

/** The places in `values` at which an output with detection on starts a new segment. Samples are 20 ms apart. */
export function jumpsIn<T = number>(
  values: readonly T[],
  type = real as ValueType<T>,
  timeUsOf = (place: number) => place * 20_000,
): number[] {
  const { output, seal } = loneOutput(type, true);
  const jumps: number[] = [];
  values.forEach((value, place) => {
    output.set(value);
    seal(timeUsOf(place));
    if (output.history.sample(0).segment > jumps.length + 1) jumps.push(place);
  });
  return jumps;
}

export const series = <T>(length: number, at: (place: number) => T): T[] => Array.from({ length }, (_, i) => at(i));
