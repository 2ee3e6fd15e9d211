import { Hash, stirSample } from '../hash.ts';
import { keepIfCalm } from '../signals/jump-rule.ts';
import type { Page } from '../signals/pool.ts';
import { advance, NO_RING, type Ring } from '../signals/ring.ts';
import { DRAFT, DRAFTED, INITIAL_SEGMENT, MOVED, NEWEST_LINE, PLACE_BITS, SPARE, VALUE } from '../signals/slot.ts';
import { ENTRY_WORDS, HEADER, JUDGE, LANES, LONG_WAY, NO_JUDGE, PORT, SEGMENT, STRIDE } from './ledger-entry.ts';
import type { Track } from './track.ts';

/**
 * The outputs and running hashes of objects that step together. It turns their drafts into samples in one pass over
 * flat arrays, since a visit to each object would be a wait for memory.
 */
export class Ledger {
  /** The last object whose draft was judged the long way. That may run a user's arithmetic, which may fail. */
  judged = 0;
  // By output.
  readonly #tracks: Track[] = [];
  readonly #pages: Page[] = [];
  readonly #detectorPages: Float64Array[] = [];
  #entries: Int32Array = new Int32Array(ENTRY_WORDS);
  // By object: how many outputs come before its own, and the two lanes of its hash.
  readonly #starts = [0];
  #lanes: Int32Array = new Int32Array(2);

  /** Adds the next object. An output that has no type has no track. */
  add(tracks: readonly (Track | undefined)[], hash: Hash): void {
    const object = this.#starts.length - 1;
    this.#lanes = withRoom(this.#lanes, 2 * (object + 1));
    const entries = (this.#entries = withRoom(this.#entries, ENTRY_WORDS * (this.#tracks.length + tracks.length)));
    tracks.forEach((track, port) => {
      if (!track) return;
      const output = this.#tracks.push(track) - 1;
      const entry = ENTRY_WORDS * output;
      this.#detectorPages.push(track.detector?.memory ?? NO_RING.numbers);
      this.#pointTo(output, track);
      entries[entry + STRIDE] = track.stride;
      entries[entry + PORT] = port;
      entries[entry + LANES] = 2 * object;
    });
    this.#starts.push(this.#tracks.length);
    this.reload(object, hash);
  }

  /** Carries on from this hash, and from what the object's tracks now hold. */
  reload(object: number, hash: Hash): void {
    this.setHash(object, hash);
    for (let output = this.#starts[object]; output < this.#starts[object + 1]; output++) {
      const track = this.#tracks[output];
      this.#entries[ENTRY_WORDS * output + SEGMENT] = track.count === 0 ? INITIAL_SEGMENT : track.segmentAt(0);
      this.#entries[ENTRY_WORDS * output + JUDGE] = LONG_WAY;
    }
  }

  /** Whatever the object drafts from now on stays a draft. */
  retire(object: number): void {
    for (let output = this.#starts[object]; output < this.#starts[object + 1]; output++) this.#pointTo(output, NO_RING);
  }

  hashOf(object: number): Hash {
    return new Hash(this.#lanes[2 * object], this.#lanes[2 * object + 1]);
  }

  setHash(object: number, { low, high }: Hash): void {
    this.#lanes[2 * object] = low;
    this.#lanes[2 * object + 1] = high;
  }

  /** Makes samples of the drafts of the first so many objects: decides their segments, and hashes them. */
  seal(objects: number, timeUs: number): void {
    for (let output = 0, end = this.#starts[objects]; output < end; output++) this.#sealOne(output, timeUs);
  }

  #sealOne(output: number, timeUs: number): void {
    const entries = this.#entries;
    const entry = (ENTRY_WORDS * output) & PLACE_BITS;
    const { numbers, words } = this.#pages[output];
    const header = entries[entry + HEADER] & PLACE_BITS;
    const draft = words[header + DRAFT];
    if (!(draft & DRAFTED)) return draft === MOVED ? this.#sealMoved(output, timeUs) : undefined;

    const slot = words[header + SPARE] & PLACE_BITS;
    const judge = draft === DRAFTED ? entries[entry + JUDGE] : LONG_WAY;
    const isJoined =
      judge === NO_JUDGE ||
      (judge !== LONG_WAY &&
        keepIfCalm(this.#detectorPages[output], judge, numbers, words[header + NEWEST_LINE], slot, timeUs)) ||
      !this.#isJump(output, timeUs);

    const stride = entries[entry + STRIDE];
    const lanes = entries[entry + LANES] & PLACE_BITS;
    const from = ((slot + VALUE) << 1) & PLACE_BITS;
    stirSample(this.#lanes, lanes, timeUs | 0, entries[entry + PORT], words, from, (slot + stride) << 1);
    if (stride === VALUE) this.#hashText(lanes / 2, this.#tracks[output].textAt(slot));
    advance(numbers, words, header, stride, timeUs, entries[entry + SEGMENT], isJoined);
    words[header + DRAFT] = 0;
  }

  #sealMoved(output: number, timeUs: number): void {
    this.#pointTo(output, this.#tracks[output]);
    this.#sealOne(output, timeUs);
  }

  /** Asks the track itself, and notes how the next draft can be judged. */
  #isJump(output: number, timeUs: number): boolean {
    const track = this.#tracks[output];
    const entry = ENTRY_WORDS * output;
    this.judged = this.#entries[entry + LANES] / 2;
    const isJump = track.isJump(timeUs, this.#entries[entry + SEGMENT] === INITIAL_SEGMENT);
    if (isJump) this.#entries[entry + SEGMENT]++;
    this.#entries[entry + JUDGE] = track.detector ? (track.detector.calmAt ?? LONG_WAY) : NO_JUDGE;
    return isJump;
  }

  #hashText(object: number, text = ''): void {
    this.setHash(object, this.hashOf(object).text(text));
  }

  #pointTo(output: number, { numbers, words, header }: Ring): void {
    // Neighbours share one object, which then stays in the cache.
    const neighbour = this.#pages.at(output - 1);
    this.#pages[output] = neighbour?.numbers === numbers ? neighbour : { numbers, words };
    this.#entries[ENTRY_WORDS * output + HEADER] = header;
  }
}

function withRoom(words: Int32Array, length: number): Int32Array {
  if (length <= words.length) return words;
  const longer = new Int32Array(2 * length);
  longer.set(words);
  return longer;
}
