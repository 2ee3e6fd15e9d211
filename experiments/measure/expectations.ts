import { findRow, numberAt } from '../../core/recording/column.ts';
import { fits } from '../plan/watching.ts';
import type { SignalMeasures, Violation } from '../result.ts';
import { MEASURES, type MeasureName, type ParsedScenario } from '../scenario/schema.ts';
import type { MeasuredSignal } from './signal.ts';

/** The signals that a name or a wildcard stands for. A wildcard never mixes a struct's fields, whose units differ. */
export function signalsMatching(pattern: string, signals: readonly MeasuredSignal[]): MeasuredSignal[] {
  const matching = signals.filter(({ series }) => fits(pattern, series.name));
  return matching.filter(({ series, input }) => series.name === input || !fits(pattern, input));
}

export function brokenExpectations(
  expectations: ParsedScenario['expect'],
  signals: readonly MeasuredSignal[],
  measures: Readonly<Record<string, SignalMeasures>>,
): Violation[] {
  return expectations.flatMap((expectation) => {
    const matching = signalsMatching(expectation.signal, signals);
    if (matching.length === 0) {
      return {
        name: 'expect',
        time: null,
        place: expectation.signal,
        message: `no input matched ${expectation.signal}`,
      };
    }
    return matching.flatMap((signal) =>
      MEASURES.flatMap((measure) =>
        judge(signal, measure, measures[signal.series.name][measure], expectation[measure]),
      ),
    );
  });
}

/** A measure that could not be taken does not pass. */
function judge(
  signal: MeasuredSignal,
  measure: MeasureName,
  found: number | null,
  limit: number | undefined,
): Violation[] {
  if (limit === undefined || (found !== null && found <= limit)) return [];
  const place = signal.series.name;
  const figure = found === null ? 'could not be measured' : `is ${Number(found.toPrecision(6))}`;
  const message = `${measure} of ${place} ${figure}, and the limit is ${limit}`;
  return [{ name: 'expect', time: firstBreach(signal, measure, limit), place, message }];
}

function firstBreach({ series, firstRow }: MeasuredSignal, measure: MeasureName, limit: number): number | null {
  const values = measure === 'maxError' ? series.error : measure === 'maxAgeMs' ? series.ageMs : undefined;
  const row = values ? findRow(values, (value) => value > limit, firstRow) : -1;
  return row < 0 ? null : numberAt(series.timeSeconds, row);
}
