import type { Letter } from '../../../core/objects/events.ts';
import { parseEventText } from '../../../core/recording/diary.ts';
import { EVENT } from '../../../core/recording/recording.ts';
import { merged } from '../../measure/merged.ts';
import { seconds } from '../wording.ts';
import type { Evidence } from './evidence.ts';

/** An event, at the step that sent or handled it. */
export interface Posted extends Letter {
  readonly timeUs: number;
  readonly controller: number;
}

export const keyOf = ({ from, sequence }: Letter): string => `${sequence} ${from}`;

export const titleOf = ({ type, from, sentUs }: Letter): string =>
  `the event "${type}" that ${from || 'the scenario'} sent at ${seconds(sentUs)}`;

/** Some rows of a table: from the first, up to but not including the second. */
export type RowSpan = readonly [from: number, until: number];

/**
 * Each object's are in the order of recording, wherever it was. A step in which a model failed is left out. `spans`
 * are, by controller, the only rows to look at.
 */
export function* eventsOf(evidence: Evidence, kind: 'sent' | 'handled', spans?: readonly RowSpan[]): Generator<Posted> {
  const byController = evidence.sites.map((_, controller) => eventsOn(evidence, kind, controller, spans?.[controller]));
  if (evidence.plan.world.mobility) yield* merged(byController, ({ timeUs }) => timeUs);
  else for (const events of byController) yield* events;
}

function* eventsOn(
  evidence: Evidence,
  kind: 'sent' | 'handled',
  controller: number,
  [fromRow, untilRow]: RowSpan = [0, Infinity],
): Generator<Posted> {
  const table = evidence.tableOf(kind, controller);
  for (const [recorded, row] of table.texts(fromRow)) {
    const [timeUs, sentUs] = [table.get(row, EVENT.timeUs), table.get(row, EVENT.sentUs)];
    if (row >= untilRow || timeUs >= evidence.sites[controller].nextUs) return;
    const { from, to, type, text } = parseEventText(recorded);
    yield { from, to, type, text, timeUs, sentUs, sequence: table.get(row, EVENT.sequence), controller };
  }
}
