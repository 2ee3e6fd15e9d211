import { isSpawned, splitSignal } from '../../../core/names.ts';
import { READ, STEP } from '../../../core/recording/recording.ts';
import type { Table } from '../../../core/recording/table.ts';
import { INITIAL_SEGMENT } from '../../../core/signals/history.ts';
import { READ_KINDS } from '../../../core/signals/reader.ts';
import { blueprintOf } from '../../measure/truth.ts';
import type { Stay } from '../../measure/whereabouts.ts';
import type { Delivery } from './delivery.ts';
import type { Evidence } from './evidence.ts';
import { mirroringOf, type Mirroring } from './mirroring.ts';
import { Source } from './source.ts';

const NONE = READ_KINDS.indexOf('none');

export const hasValue = (reads: Table, row: number): boolean => reads.get(row, READ.kind) !== NONE;

/** A stretch of time during which one watched input followed one recorded output, and neither changed controller. */
export interface Connection extends Mirroring {
  readonly input: string;
  /** The input's controller. */
  readonly reader: number;
  readonly source: Source;
  /** Where the source is, or is in transit to. */
  readonly stay: Stay;
  /** Whether it takes over from the connection before, with only a migration between them. */
  readonly isContinued: boolean;
  readonly isImmediate: boolean;
  /** In lockstep, local inputs read a mirror too. */
  readonly isMirror: boolean;
  /** Whether its values can be worked out again. Other estimators than polynomials may keep state. */
  readonly isRecomputable: boolean;
  /** Its reads are the rows from `firstRow` up to `endRow`, and their values start at `firstValueRow`. */
  readonly reads: Table;
  readonly values: Table | undefined;
  readonly firstRow: number;
  readonly endRow: number;
  readonly firstValueRow: number;
  /**
   * For a mirror, the step by which the owner must have sent the present state: -Infinity if the reader missed
   * nothing, and Infinity if no answer was due.
   */
  readonly answeredUs: number;
}

export function* connectionsOf(evidence: Evidence, delivery: Delivery): Generator<Connection> {
  const { plan, recording, settings } = evidence;
  const sources = new Map<string, Source | undefined>();
  for (const [input, changes] of [...recording.all('sources')].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const [object, port] = splitSignal(input);
    const [reads, values] = [recording.all('reads').get(input), recording.all('values').get(input)];
    if (!reads) continue;
    const declared = blueprintOf(object, plan.world, recording)?.inputs.find(({ name }) => name === port);
    const isImmediate = declared?.isImmediate ?? false;
    const rowFrom = (timeUs: number): number => reads.rowsUpTo(READ.timeUs, timeUs - 1);
    let [firstValueRow, countedRow] = [0, 0];

    for (const [signal, change] of changes.texts()) {
      if (signal && !sources.has(signal)) sources.set(signal, Source.find(signal, evidence));
      const source = sources.get(signal);
      if (!source) continue;
      const [beganUs, endedUs] = [
        changes.get(change, 0),
        change + 1 < changes.length ? changes.get(change + 1, 0) : Infinity,
      ];
      const isPlanned =
        change === 0 && rowFrom(beganUs) === 0 && declared?.source === signal && !isSpawned(input + signal);
      let isContinued = false;
      for (const { owner: reader, fromUs, untilUs } of evidence.whereabouts.staysOf(object)) {
        const [startUs, stopUs] = [Math.max(beganUs, fromUs), Math.min(endedUs, untilUs)];
        const visit = { reader, source, reads, firstRow: rowFrom(startUs), endRow: rowFrom(stopUs) };
        if (visit.firstRow >= visit.endRow) continue;
        const answeredUs = answeredUsOf(visit, isPlanned && fromUs === -Infinity, evidence, delivery);
        // A reader that migrates may find that its new controller has no news of the source, or news of its end.
        isContinued &&= !isSpawned(signal) && source.life.endUs > startUs;
        for (const { stay, isThere, ...span } of phasesOf(source.life.stays)) {
          const [firstRow, endRow] = [rowFrom(Math.max(startUs, span.fromUs)), rowFrom(Math.min(stopUs, span.untilUs))];
          if (firstRow >= endRow) continue;
          for (; countedRow < firstRow; countedRow++) if (hasValue(reads, countedRow)) firstValueRow++;
          const isMirror = reader !== stay.owner || !isThere || (settings.sync === 'lockstep' && !isImmediate);
          const mirroring = mirroringOf(source.blueprint, source.port, isMirror);
          const isRecomputable = source.hasPolynomialEstimator && mirroring.isFaithful && !mirroring.isReckoned;
          const { isCurrent, isFaithful, isReckoned, waitUs } = mirroring;
          // Spelt out, since an object made by spreading has a shape of its own each time, and checkers are slow on it.
          yield {
            input,
            reader,
            source,
            stay,
            isContinued,
            isImmediate,
            isMirror,
            isRecomputable,
            reads,
            values,
            firstRow,
            endRow,
            firstValueRow,
            answeredUs,
            isCurrent,
            isFaithful,
            isReckoned,
            waitUs,
          };
          isContinued = true;
        }
      }
    }
  }
}

/** An object's stays, and the transits before and after them, which count with the stay before if none came after. */
function phasesOf(stays: readonly Stay[]): { stay: Stay; isThere: boolean; fromUs: number; untilUs: number }[] {
  return stays.flatMap((stay, i) => {
    const next = stays.at(i + 1);
    const transit = { stay: next ?? stay, isThere: false, fromUs: stay.untilUs, untilUs: next?.fromUs ?? Infinity };
    return [{ ...stay, stay, isThere: true }, transit];
  });
}

type Visit = Pick<Connection, 'reader' | 'source' | 'reads' | 'firstRow' | 'endRow'>;

function answeredUsOf(visit: Visit, isPlanned: boolean, evidence: Evidence, delivery: Delivery): number {
  // Where only some controllers wait for each other, a migration may bring together two that do not.
  if (evidence.settings.peers === 'mirrors' && evidence.isGated && evidence.whereabouts.passages.size > 0)
    return Infinity;
  return isPlanned ? joinAnsweredUs(visit, evidence) : subscriptionAnsweredUs(visit, delivery);
}

/** The gate makes a late joiner wait for the present state. With no gate, the last step before the join sends it. */
function joinAnsweredUs({ reader, source }: Visit, { isGated, settings, steps }: Evidence): number {
  const { joinsUs } = settings.controllers[reader];
  const stay = source.life.stays.find(({ untilUs }) => untilUs > joinsUs);
  if (!stay || stay.fromUs > -Infinity) return Math.max(joinsUs, stay?.fromUs ?? Infinity);
  const row = steps[stay.owner].rowsUpTo(STEP.timeUs, joinsUs - 1) - 1;
  return isGated || row < 0 ? -Infinity : steps[stay.owner].get(row, STEP.timeUs);
}

/**
 * The reader asks once it has connected and has heard of the object, and the owner answers once it has heard that. If
 * the object has left by then, the reader asks again when it hears where to.
 */
function subscriptionAnsweredUs(visit: Visit, delivery: Delivery): number {
  const { reader, source, reads, firstRow } = visit;
  const { stays, bornUs } = source.life;
  const knownUs = isSpawned(source.signal) ? delivery.seenByUs(stays[0].owner, reader, bornUs - 1) : -Infinity;
  for (const { owner, fromUs, untilUs } of stays) {
    const connectedUs = delivery.areStrangers(reader, owner) ? firstSampleUs(visit) : reads.get(firstRow, READ.timeUs);
    const heardUs = fromUs > -Infinity ? delivery.seenByUs(owner, reader, fromUs) : -Infinity;
    const answeredUs = delivery.seenByUs(reader, owner, Math.max(connectedUs, knownUs, heardUs));
    if (answeredUs < untilUs) return answeredUs;
  }
  return Infinity;
}

/** A sample that has arrived shows that the two controllers now wait for each other. */
function firstSampleUs({ reads, firstRow, endRow }: Visit): number {
  for (let row = firstRow; row < endRow; row++) {
    if (hasValue(reads, row) && reads.get(row, READ.segment) !== INITIAL_SEGMENT) return reads.get(row, READ.timeUs);
  }
  return Infinity;
}
