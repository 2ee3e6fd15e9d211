import type { SignalMeasures } from '../../experiments/result.ts';
import type { RunView } from '../../experiments/run-view.ts';
import { html, type Content } from '../page/html.ts';
import { facts, note, table, tiles, type Column, type Section } from '../page/parts.ts';
import { worstSignalsFirst, type RunPlots } from '../plots/run-plots.ts';
import { countOf, formatNumber } from '../text.ts';

interface Measure {
  key: keyof SignalMeasures;
  label: string;
  /** `error` stands for the signal's own unit of error. */
  unit?: 'error' | 'ms';
  meaning: string;
}

const MEASURES: Measure[] = [
  { key: 'rmse', label: 'RMSE', unit: 'error', meaning: 'Root mean square distance between a read and the truth.' },
  { key: 'p99Error', label: 'p99 error', unit: 'error', meaning: '99 reads in 100 were at least this close.' },
  { key: 'maxError', label: 'Max error', unit: 'error', meaning: 'The worst single read.' },
  { key: 'displayRmse', label: 'Display RMSE', unit: 'error', meaning: 'The error on a screen, which stalls freeze.' },
  { key: 'lagMs', label: 'Lag', unit: 'ms', meaning: 'The shift that best aligns that screen with the truth.' },
  { key: 'alignedRmse', label: 'Aligned RMSE', unit: 'error', meaning: 'The error left after that shift: distortion.' },
  { key: 'maxAgeMs', label: 'Max age', unit: 'ms', meaning: 'The longest time from a read back to its newest sample.' },
  { key: 'discontinuities', label: 'Jumps', meaning: 'Discontinuities that the reader was told of.' },
  { key: 'samples', label: 'Reads', meaning: 'Reads that had a value.' },
  { key: 'missing', label: 'Missing', meaning: 'Reads that had none, as before the first sample arrives.' },
];

interface Row {
  name: Content;
  measures: SignalMeasures;
  errorUnit: string;
}

/** How wrong each signal was: headline figures for one, a table for several. */
export function measuresSection(run: RunView, plots: RunPlots): Section {
  const { signals, groups } = run.result;
  const errorUnits = new Map(run.signals.map(({ name, errorUnit }) => [name, errorUnit]));
  const plotNames = new Map(plots.signals.map(({ signal, plot }) => [signal.name, plot.name]));
  const isSelection = Object.keys(signals).length > plots.signals.length;
  const rows = (isSelection ? worstSignalsFirst(run) : Object.keys(signals)).map((name): Row => {
    const plotName = plotNames.get(name);
    const link = plotName ? html`<a href="#plot-${plotName}">${name}</a>` : name;
    return { name: link, measures: signals[name], errorUnit: errorUnits.get(name) ?? '' };
  });
  const groupRows = Object.entries(groups).flatMap(([name, { signals, pooled, worst }]): Row[] => {
    if (signals === 1) return [];
    const errorUnit = errorUnits.get(worst.signal) ?? '';
    return [
      { name: html`${name} <small>${countOf(signals, 'signal')} pooled</small>`, measures: pooled, errorUnit },
      { name: html`${name} <small>worst: ${worst.signal}</small>`, measures: worst, errorUnit },
    ];
  });

  const section = (...body: Content[]): Section => ({ id: 'measures', title: 'How wrong it was', body });
  if (rows.length + groupRows.length === 0) {
    return section(note('No signal was watched. Connect a Probe to an output, or list an input under watch.'));
  }
  const scope = note([
    'Errors are in the unit of the signal itself, unless one is shown.',
    run.warmupSeconds > 0 && ` The warm-up of ${formatNumber(run.warmupSeconds, 6)} s is left out.`,
  ]);
  if (rows.length === 1 && groupRows.length === 0) return section(headline(rows[0]), scope);
  return section(
    groupRows.length > 0 && measuresTable('Group', groupRows),
    measuresTable(isSelection ? 'Signal, worst first' : 'Signal', rows),
    html`<div class="glossary">${facts(MEASURES.map(({ label, meaning }) => [label, meaning]))}</div>`,
    scope,
  );
}

function headline({ measures, errorUnit }: Row): Content {
  return tiles(
    MEASURES.map(({ key, label, unit, meaning }) => ({
      label,
      meaning,
      value: formatNumber(measures[key]),
      unit: measures[key] === null ? '' : unit === 'error' ? errorUnit : unit,
    })),
  );
}

function measuresTable(heading: string, rows: readonly Row[]): Content {
  const column = ({ key, label, unit }: Measure): Column<Row> => ({
    heading: label,
    unit: unit === 'ms' ? unit : undefined,
    cell: ({ measures, errorUnit }) => [
      formatNumber(measures[key]),
      unit === 'error' && errorUnit !== '' && measures[key] !== null && html` <small>${errorUnit}</small>`,
    ],
  });
  return table(rows, [{ heading, isText: true, cell: ({ name }) => name }, ...MEASURES.map(column)]);
}
