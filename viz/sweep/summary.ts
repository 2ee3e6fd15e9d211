// A sweep in words, for a terminal and for the head of its report.
import { MEASURES } from '../../experiments/scenario/schema.ts';
import { labelOf, pointText } from '../../experiments/sweep/axes.ts';
import type { SweepResult, SweepRow } from '../../experiments/sweep/result.ts';
import { isFailure } from '../../experiments/sweep/rows.ts';
import type { SweepProgress } from '../../experiments/sweep/sweep.ts';
import { countOf, formatNumber, shorten } from '../text.ts';
import { intervalText, tabulated, type QuantityName } from './quantities.ts';

const MOST_TABLE_ROWS = 60;
const MOST_FAILURES = 5;

export function sizeText({ rows, cells, seeds }: SweepResult): string {
  const planned = cells.length * seeds.length;
  const done = rows.length < planned ? `${formatNumber(rows.length)} of ` : '';
  return `${done}${countOf(planned, 'run')}: ${countOf(cells.length, 'point')} × ${countOf(seeds.length, 'seed')}`;
}

const spelt = (signal: string): string => (signal === '*' ? 'all watched signals' : signal);

/** What the figures are of, and what ± means. */
export function readingNotes(result: SweepResult, measures?: readonly QuantityName[]): string[] {
  const { rows, seeds } = result;
  const showsErrors = tabulated(result, measures).some(({ name }) => MEASURES.some((measure) => measure === name));
  const signals = [...new Set(rows.flatMap(({ signal }) => signal ?? []))];
  return [
    showsErrors && signals.length > 0 && `Errors are those of ${shorten(signals.map(spelt).join(' or '), 80)}.`,
    seeds.length > 1 && 'Figures are means over the seeds, ± their 95% interval.',
    rows.some(({ status }) => status !== 'finished') && 'Runs that did not finish are left out of them.',
  ].filter((note) => note !== false);
}

export function summaryLines(
  result: SweepResult,
  measures?: readonly QuantityName[],
): { above: string[]; below: string[] } {
  const { name, status, cells, timing } = result;
  const notes = readingNotes(result, measures);
  const hidden = cells.length - MOST_TABLE_ROWS;
  const resumed = `${countOf(timing.resumedRows, 'row')} kept from an earlier attempt; --fresh runs every row`;
  return {
    above: [`${name}: ${status}, ${sizeText(result)}`, ...(timing.resumedRows > 0 ? [resumed] : [])],
    below: [
      ...(hidden > 0 ? [`… and ${countOf(hidden, 'more point')}`] : []),
      ...(notes.length > 0 ? ['', ...notes] : []),
    ],
  };
}

/** Headings, and then a row for each point. */
export function tableOf(result: SweepResult, measures?: readonly QuantityName[]): string[][] {
  const quantities = tabulated(result, measures);
  const hasFailures = result.rows.some(isFailure);
  const headings = [...result.axes.map(({ path }) => path), ...quantities.map(({ name }) => name)];
  const rows = result.cells
    .slice(0, MOST_TABLE_ROWS)
    .map((cell) => [
      ...cell.values.map((value) => shorten(labelOf(value), 40)),
      ...quantities.map((quantity) => intervalText(quantity.of(cell))),
      ...(hasFailures ? [`${cell.failures} of ${cell.runs}`] : []),
    ]);
  return [[...headings, ...(hasFailures ? ['failed'] : [])], ...rows];
}

/** Such as `network.delay=20ms, seed 1`. */
export function runText({ axes }: SweepResult, { set, seed }: SweepRow): string {
  const point = pointText(
    axes,
    axes.map(({ path }) => set[path]),
  );
  return `${point}${point && ', '}seed ${seed}`;
}

/** Its first violation, as `run` prints it. */
export function failureText({ violations, status }: SweepRow): string {
  const first = violations.at(0);
  return first ? `${first.name}: ${first.message}` : status;
}

export function failureLines(result: SweepResult): string[] {
  const failures = result.rows.filter(isFailure);
  const line = (row: SweepRow): string => `${runText(result, row)}: ${failureText(row)}`;
  const hidden = failures.length - MOST_FAILURES;
  return [
    ...failures.slice(0, MOST_FAILURES).map(line),
    ...(hidden > 0 ? [`and ${countOf(hidden, 'more failure')}`] : []),
  ];
}

export function progressText({ rows, of, resumedRows }: SweepProgress, elapsedSeconds: number): string {
  if (rows === of) return 'writing the report';
  const leftSeconds = (elapsedSeconds * (of - rows)) / (rows - resumedRows);
  const left = leftSeconds < 120 ? `${Math.ceil(leftSeconds)} s` : `${Math.round(leftSeconds / 60)} min`;
  const estimate = rows > resumedRows ? `, about ${left} left` : '';
  return `sweeping: ${formatNumber(rows)} of ${countOf(of, 'run')}${estimate}`;
}
