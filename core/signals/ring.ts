// A ring of samples lies wholly within a page: a header, and then its slots. So a port reads or writes one without a
// visit to any other object, each of which would be a wait for memory.
import { Pool, type Page } from './pool.ts';
import {
  COUNT,
  DRAFT,
  END,
  HEADER_NUMBERS,
  MOVED,
  NEWEST_LINE,
  NOWHERE,
  PLACE_BITS,
  SECOND_LINE,
  SEGMENT,
  SPARE,
  TIME,
} from './slot.ts';

export interface Ring extends Page {
  /** Where its header starts in `words`. */
  readonly header: number;
}

const pool = new Pool();

export const firstSlotOf = (header: number): number => (header >> 1) + HEADER_NUMBERS;

export function makeRing(slots: number, stride: number): Ring {
  const { numbers, words, at } = pool.allocate(HEADER_NUMBERS + slots * stride);
  const header = 2 * at;
  words[header + SPARE] = firstSlotOf(header);
  words[header + END] = firstSlotOf(header) + slots * stride;
  return { numbers, words, header };
}

/** It stays empty, with no slot to draft in. */
export const NO_RING = makeRing(0, 0);
NO_RING.words[NO_RING.header + SPARE] = NOWHERE;

/** Gives up a ring for a longer one. Ports that still point to the old find no sample and no slot, and look again. */
export function replaceRing(old: Ring, slots: number, stride: number): Ring {
  const ring = makeRing(slots, stride);
  ring.words[ring.header + DRAFT] = old.words[old.header + DRAFT];
  empty(old);
  old.words[old.header + SPARE] = NOWHERE;
  old.words[old.header + DRAFT] = MOVED;
  return ring;
}

/** Makes the spare slot the newest sample. A line runs back from it to the one before if it `isJoined` to that. */
export function advance(
  numbers: Float64Array,
  words: Int32Array,
  header: number,
  stride: number,
  timeUs: number,
  segment: number,
  isJoined: boolean,
): void {
  header &= PLACE_BITS;
  const slot = words[header + SPARE] & PLACE_BITS;
  const last = words[header + NEWEST_LINE];
  const count = words[header + COUNT];
  numbers[slot + TIME] = timeUs;
  numbers[slot + SEGMENT] = segment;
  words[header + SECOND_LINE] = last;
  words[header + (SECOND_LINE + 1)] = words[header + (NEWEST_LINE + 1)];
  words[header + NEWEST_LINE] = slot;
  words[header + (NEWEST_LINE + 1)] = isJoined ? (last - slot) | 0 : 0;
  const next = (slot + stride) | 0;
  words[header + SPARE] = next < words[header + END] ? next : firstSlotOf(header);
  // Beyond any depth, and short of overflow.
  if (count < 1 << 30) words[header + COUNT] = count + 1;
}

export function empty({ words, header }: Ring): void {
  words.fill(NOWHERE, header + NEWEST_LINE, header + SECOND_LINE + 2);
  words[header + COUNT] = 0;
}

/** The word at which the line starts that runs through the newest sample before `beforeUs`. */
export function lineBefore(numbers: Float64Array, words: Int32Array, header: number, beforeUs: number): number {
  header &= PLACE_BITS;
  return header + (numbers[words[header + NEWEST_LINE] + TIME] < beforeUs ? NEWEST_LINE : SECOND_LINE);
}
