import { filter, sum } from 'd3-array';
import type { Letter } from '../../../core/objects/events.ts';
import { EVENT } from '../../../core/recording/recording.ts';
import { eventsOf, keyOf, type Posted, type RowSpan } from './events.ts';
import type { Evidence } from './evidence.ts';

/** The events that were sent during one stretch of a run, the scenario's included. */
export interface Bag {
  /** By `keyOf`. Those of one sender are in the order of sending. */
  readonly sent: ReadonlyMap<string, Letter>;
  /** Of those, whenever they were handled. */
  readonly handled: readonly Posted[];
}

/** The events of a run. Each part can be gone through again. */
export interface Mail {
  /** In order of time. A long run has many, so that only one has to be in memory. */
  readonly bags: Iterable<Bag>;
  readonly handled: Iterable<Posted>;
}

export function mailOf(evidence: Evidence): Mail {
  const { plan, recording, sites } = evidence;
  const rows = sum(sites.keys(), (controller) => evidence.tableOf('sent', controller).length);
  const bagCount = Math.ceil(rows / (recording.pager?.batchRows ?? Infinity));
  if (bagCount <= 1) {
    const bag = bagOf([...plan.script, ...eventsOf(evidence, 'sent')], [...eventsOf(evidence, 'handled')]);
    return { bags: [bag], handled: bag.handled };
  }
  return {
    bags: { [Symbol.iterator]: () => bagsOf(evidence, bagCount) },
    handled: { [Symbol.iterator]: () => eventsOf(evidence, 'handled') },
  };
}

const bagOf = (sent: readonly Letter[], handled: readonly Posted[]): Bag => ({
  sent: new Map(sent.map((event) => [keyOf(event), event])),
  handled,
});

/** Cuts the run into equal stretches. */
function* bagsOf(evidence: Evidence, count: number): Generator<Bag> {
  const lastUs = Math.max(1, ...evidence.sites.map((_, controller) => lastSentUs(evidence, controller)));
  const bagAt = (sentUs: number): number => Math.min(Math.floor((count * sentUs) / lastUs), count - 1);
  const spans = { sent: spansOf(evidence, 'sent', bagAt), handled: spansOf(evidence, 'handled', bagAt) };
  for (let bag = 0; bag < count; bag++) {
    const isInBag = ({ sentUs }: Letter): boolean => bagAt(sentUs) === bag;
    const [sent, handled] = (['sent', 'handled'] as const).map((kind) => {
      const rows = spans[kind].map((byBag): RowSpan => byBag.get(bag) ?? [0, 0]);
      return filter(eventsOf(evidence, kind, rows), isInBag);
    });
    yield bagOf([...evidence.plan.script.filter(isInBag), ...sent], handled);
  }
}

function lastSentUs(evidence: Evidence, controller: number): number {
  const sent = evidence.tableOf('sent', controller);
  return sent.length > 0 ? sent.get(sent.length - 1, EVENT.sentUs) : 0;
}

/** By controller and bag: the rows among which its events are. */
function spansOf(
  evidence: Evidence,
  kind: 'sent' | 'handled',
  bagAt: (sentUs: number) => number,
): Map<number, RowSpan>[] {
  return evidence.sites.map((_, controller) => {
    const table = evidence.tableOf(kind, controller);
    const spans = new Map<number, RowSpan>();
    for (let row = 0; row < table.length; row++) {
      const bag = bagAt(table.get(row, EVENT.sentUs));
      spans.set(bag, [spans.get(bag)?.[0] ?? row, row + 1]);
    }
    return spans;
  });
}
