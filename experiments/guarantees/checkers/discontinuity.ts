import type { Connection } from '../evidence/connections.ts';
import type { Read } from '../evidence/read.ts';
import type { Source } from '../evidence/source.ts';
import { Tally } from '../tally.ts';
import { seconds } from '../wording.ts';
import type { ReadChecker } from './read-checker.ts';

/** A signal that only ever changes after standing still for this many samples is a square wave to any detector. */
const LEAST_PLATEAU = 8;
/** Smaller changes, as a share of the value, may pass for rounding. */
const LEAST_STEP = 1e-9;

/** No estimate uses samples from both sides of a jump, by the segments that the source recorded. */
export function discontinuity(): ReadChecker {
  const tally = new Tally('discontinuity');

  function follow({ input, source }: Connection): (read: Read) => void {
    const unmarked = firstUnmarkedStep(source);
    const firstSegment = source.samples.length > 1 && source.isInitial(0) ? source.segment(1) : source.segment(0);

    function faultOf({ standing, segment, newest, oldest }: Read): string | undefined {
      const actual = source.segment(newest);
      if (source.segment(oldest) !== actual || (oldest < unmarked && unmarked <= newest)) {
        let jump = oldest + 1;
        while (jump !== unmarked && source.segment(jump) === source.segment(oldest)) jump++;
        const what = source.isInitial(oldest)
          ? 'the first sample'
          : jump === unmarked
            ? 'the undetected jump'
            : 'the jump';
        return `was estimated across ${what} of ${source.signal} at ${seconds(source.timeUs(jump))}`;
      }
      if (segment !== actual) return `was told of segment ${segment} of ${source.signal}, but read segment ${actual}`;
      const followsJump = oldest > 0 && source.segment(oldest - 1) !== actual;
      if (standing !== 'mismatched' || !followsJump || source.isInitial(oldest - 1)) return undefined;
      const jump = `the jump of ${source.signal} at ${seconds(source.timeUs(oldest))}`;
      return `got a value that the samples since ${jump} do not give`;
    }

    return (read) => {
      if (read.standing !== 'confirmed' && read.standing !== 'mismatched') return;
      const fault = faultOf(read);
      if (fault) tally.fail(input, read.timeUs, `at ${seconds(read.timeUs)}, ${input} ${fault}`);
      else if (read.segment > firstSegment) tally.pass();
    };
  }

  return { follow, judgement: () => tally.judgement('no watched input read an output after it had jumped') };
}

/** The row at which a square wave steps without starting a segment, though detection is on; or -1. */
function firstUnmarkedStep(source: Source): number {
  const { samples, type, blueprint, port, knownFromUs } = source;
  if (!blueprint.outputs[port].pattern.detectsJumps || !type.isFlat || knownFromUs > -Infinity) return -1;
  for (let row = 1, plateau = 1; row < samples.length; row++, plateau++) {
    const isMarked = source.segment(row) !== source.segment(row - 1);
    if (!isMarked && source.repeats(row)) continue;
    if (plateau < LEAST_PLATEAU && !source.isInitial(row - 1)) return -1;
    if (!isMarked) return isStep(source, row) ? row : -1;
    plateau = 0;
  }
  return -1;
}

function isStep(source: Source, row: number): boolean {
  const [before, after] = [row - 1, row].map((each) => source.read(each, new Float64Array(source.type.width)));
  const size = Math.max(1, ...after.map(Math.abs));
  return after.some((number, i) => Math.abs(number - before[i]) > LEAST_STEP * size);
}
