import { MOST_IN_FIELD } from './bit-fields.ts';
import { touchesOf, type Touch } from './firing-rule.ts';
import type { FlatNet } from './flat-net.ts';

/** Lists of numbers in one array: list `i` runs from `starts[i]` to `starts[i + 1]`. */
interface Lists {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

function lists(rows: readonly (readonly number[])[]): Lists {
  const starts = new Int32Array(rows.length + 1);
  rows.forEach((row, i) => (starts[i + 1] = starts[i] + row.length));
  const items = new Int32Array(starts[rows.length]);
  rows.forEach((row, i) => items.set(row, starts[i]));
  return { starts, items };
}

/** A net's firing rule, laid out for the search's inner loops. */
export interface RuleTables {
  /** For each transition: place, least, most, and so on. */
  readonly conditions: Lists;
  /** For each transition: place, change, 1 if it is reset, and so on. */
  readonly effects: Lists;
  /** For each place, the transitions to try when it is marked. One more list has those that need no token. */
  readonly candidates: Lists;
  readonly priorities: Float64Array | undefined;
}

/** Each transition is tried for just one of its inputs: that with the fewest rivals, which is seldom a shared one. */
function candidatesOf(touches: readonly Touch[][], places: number): number[][] {
  const inputs = touches.map((row) => row.filter(({ least }) => least > 0).map(({ place }) => place));
  const rivals = new Float64Array(places + 1).fill(Infinity, places);
  for (const place of inputs.flat()) rivals[place]++;
  const candidates = Array.from(rivals, (): number[] => []);
  inputs.forEach((row, transition) => {
    candidates[row.reduce((best, place) => (rivals[place] < rivals[best] ? place : best), places)].push(transition);
  });
  return candidates;
}

export function ruleTables(net: FlatNet): RuleTables {
  const touches = net.transitions.map((transition) => touchesOf(net, transition));
  const condition = ({ place, least, most }: Touch): number[] =>
    least > 0 || most < MOST_IN_FIELD ? [place, least, Math.max(-1, Math.min(most, MOST_IN_FIELD))] : [];
  const effect = ({ place, change, resets }: Touch): number[] =>
    change !== 0 || resets ? [place, change, Number(resets)] : [];
  const priorities = Float64Array.from(net.transitions, ({ priority = 0 }) => priority);
  return {
    conditions: lists(touches.map((row) => row.flatMap(condition))),
    effects: lists(touches.map((row) => row.flatMap(effect))),
    candidates: lists(candidatesOf(touches, net.places.length)),
    priorities: new Set(priorities).size > 1 ? priorities : undefined,
  };
}
