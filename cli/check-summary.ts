import { stringify } from 'yaml';
import type { CheckProgress } from '../experiments/check/check.ts';
import type { CheckResult } from '../experiments/check/result.ts';
import type { SavedCheck } from './actions/check.ts';
import { figure, printable, table } from './terminal.ts';

const MOST_CHANGES = 12;
const HOW_TO_EXPLORE =
  'to judge expectations and invariants on other networks, add explore: { network.delay: [0ms, 300ms] }';

const inline = (value: unknown): string =>
  stringify(value, { collectionStyle: 'flow', lineWidth: 0, aliasDuplicateObjects: false }).trim();
const runsText = (runs: number): string => `${figure(runs)} ${runs === 1 ? 'run' : 'runs'}`;

/** A title over rows of a label and its text, or nothing if there are no rows. */
function section(title: string, rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.length === 0 ? [] : ['', title, ...rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`)];
}

function headline({ name, status, runs, shrunk, seed }: CheckResult): string {
  if (shrunk) return `${name}: counterexample at run ${figure(runs)} (seed ${seed})`;
  const but = { passed: '', failed: ', but a requirement is not met', interrupted: ', and then interrupted' }[status];
  return `${name}: no counterexample in ${runsText(runs)} (seed ${seed})${but}`;
}

function coverage({ explored, madeUp, runs, ownRuns }: CheckResult): string[] {
  const ranges = Object.entries(explored).map(([path, entry]): [string, string] => [
    path,
    Array.isArray(entry) ? entry.join(' to ') : entry.oneOf.map(inline).join(', '),
  ]);
  return [
    ...section('explored', [['seed', 'any'], ...ranges]),
    ...section(
      `made up in ${runsText(runs - ownRuns)}, where expectations and invariants are not judged`,
      runs > ownRuns ? Object.entries(madeUp) : [],
    ),
    ...('network' in madeUp ? [HOW_TO_EXPLORE] : []),
  ];
}

function verdicts({ guarantees }: CheckResult): string[] {
  const entries = Object.entries(guarantees);
  const rows = entries.flatMap(([name, { status, cases, margin, unit = '' }]) =>
    status === 'not-applicable'
      ? []
      : [[name, status, figure(cases), margin === null ? '-' : `${figure(margin)} ${unit}`.trim()]],
  );
  const idle = entries.flatMap(([name, { status, reason = '' }]) =>
    status === 'not-applicable' ? [[name, reason] as const] : [],
  );
  return [
    ...(rows.length > 0 ? ['', ...table([['guarantee', 'status', 'cases', 'tightest margin'], ...rows])] : []),
    ...section('never applied', idle),
  ];
}

function changes({ changes, attempts }: NonNullable<CheckResult['shrunk']>): string[] {
  const rows = Object.entries(changes).map(([path, value]): [string, string] => [path, inline(value)]);
  if (rows.length === 0) return ['', 'the scenario fails as it is written'];
  const hidden = rows.length - MOST_CHANGES;
  const shown = hidden > 0 ? [...rows.slice(0, MOST_CHANGES), ['…', `and ${hidden} more`] as const] : rows;
  return section(`shrunk in ${runsText(attempts)} to the scenario with`, shown);
}

/** A check's result, for a terminal. */
export function checkSummaryOf({ result, report }: SavedCheck): string {
  const { shrunk, counterexample } = result;
  const files = Object.entries({ counterexample, report }).flatMap(([label, path]) =>
    path ? `${label}: ${path}` : [],
  );
  const body = shrunk ? [...changes(shrunk), '', ...files] : [...coverage(result), ...verdicts(result)];
  return printable([headline(result), ...body].join('\n'));
}

/** The first violation is the one that was shrunk, and the others mostly follow from it. */
export function checkProblemsOf({ violations, shrunk }: CheckResult): string[] {
  const shown = shrunk ? violations.slice(0, 1) : violations;
  const others = violations.length - shown.length;
  return [
    ...shown.map(({ name, message }) => printable(`${name}: ${message}`)),
    ...(others > 0 ? [`with ${others} more, listed in check.json`] : []),
  ];
}

export const progressText = (progress: CheckProgress): string =>
  progress.stage === 'searching'
    ? `checking: ${figure(progress.runs)} of ${runsText(progress.of)}`
    : `found a failure; shrinking it: ${runsText(progress.attempts)}`;
