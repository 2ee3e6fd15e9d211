import type { Connection } from '../evidence/connections.ts';
import type { Delivery } from '../evidence/delivery.ts';
import { firstStepUs, type Evidence } from '../evidence/evidence.ts';
import type { Read } from '../evidence/read.ts';
import type { Source } from '../evidence/source.ts';
import { Tally } from '../tally.ts';
import { seconds } from '../wording.ts';
import { periodUs } from '../../../core/rate.ts';
import type { ReadChecker } from './read-checker.ts';

/** Samples of one value, set again and again or set once and left. */
interface Rest {
  readonly first: number;
  readonly last: number;
  /** The source's first step after `last`, if it set nothing then; otherwise Infinity. */
  readonly silentUs: number;
  /** It is known to be at rest after `fromUs`, and has not moved before `untilUs`. */
  readonly fromUs: number;
  readonly untilUs: number;
}

/** While a source is at rest, and once one of its samples at rest must have arrived, a mirror holds its exact value. */
export function convergence({ isGated }: Evidence, delivery: Delivery): ReadChecker {
  const tally = new Tally('convergence');

  /** The reader's first step that must see a sample of this rest. A source that falls silent repeats it reliably. */
  function dueUs({ reader, source, stay, answeredUs, waitUs }: Connection, { first, last, silentUs }: Rest): number {
    const { owner, fromUs, untilUs } = stay;
    let row = first;
    while (row <= last && !delivery.isLossless(owner, source.timeUs(row))) row++;
    const sentUs = Math.max(answeredUs, fromUs, row <= last ? source.timeUs(row) : silentUs) + waitUs;
    return sentUs < Math.min(untilUs, source.life.endUs - 1) ? delivery.seenByUs(owner, reader, sentUs) : Infinity;
  }

  function follow(connection: Connection): ((read: Read) => void) | undefined {
    const { input, source, isMirror, isCurrent, isFaithful, isRecomputable, waitUs } = connection;
    // With no gate, a sample that waits for its turn cannot be told from one that was lost.
    if (!isMirror || !isCurrent || !isFaithful || (waitUs > 0 && !isGated)) return undefined;
    let rest: Rest | undefined;
    let settledUs = Infinity;

    return ({ timeUs, newestUs, oldestUs, value, text }) => {
      if (!rest || timeUs > rest.untilUs) {
        rest = restAt(source, source.rowBefore(timeUs));
        settledUs = rest ? Math.max(rest.fromUs + 1, dueUs(connection, rest)) : Infinity;
      }
      if (!rest || timeUs < settledUs || timeUs > rest.untilUs) return;
      const sinceUs = source.timeUs(rest.first);
      const mustBeExact = oldestUs >= sinceUs && source.type.isFlat && isRecomputable;
      const isExact = !mustBeExact || source.equals(rest.first, value, text);
      if (newestUs >= sinceUs && isExact) return tally.pass();
      const had = newestUs > -Infinity ? `still had the sample of ${seconds(newestUs)}` : 'still had no value';
      const message =
        `at ${seconds(timeUs)}, ${input} ${isExact ? had : 'was still off'}, ` +
        `though ${source.signal} has been at rest since ${seconds(sinceUs)} and that has had time to arrive`;
      tally.fail(input, timeUs, message);
    };
  }

  const link = isGated ? '' : ', sent at every step over a link that heals and has a longest delay';
  return { follow, judgement: () => tally.judgement(`no watched mirror had a source that stayed at rest${link}`) };
}

/** The rest that a sample is part of, if any. */
function restAt(source: Source, row: number): Rest | undefined {
  if (row < 0 || source.isInitial(row)) return undefined;
  let first = row;
  let last = row;
  while (source.repeats(first)) first--;
  while (last + 1 < source.samples.length && source.repeats(last + 1)) last++;
  const movedUs = last + 1 < source.samples.length ? source.timeUs(last + 1) : Infinity;
  const untilUs = Math.min(movedUs, source.knownUntilUs, source.life.endUs - 1);
  const fallsSilent = untilUs > source.timeUs(last) + periodUs(source.life.rateHz);
  if (first === last && !fallsSilent) return undefined;
  const silentUs = fallsSilent ? firstStepUs(source.life, source.timeUs(last) + 1) : Infinity;
  return { first, last, silentUs, fromUs: first < last ? source.timeUs(first + 1) : silentUs, untilUs };
}
