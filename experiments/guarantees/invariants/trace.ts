import { filter } from 'd3-array';
import type { Sample, ValueType } from '../../../core/index.ts';
import { fromPlainText } from '../../../core/plain-data.ts';
import { eventsOf } from '../evidence/events.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { compareNames } from '../../../core/names.ts';
import type { HandledEvent, Moment, Trace } from './invariant.ts';
import { Ports, type Direction } from './ports.ts';

/** The first instant that not every controller has recorded. */
export const reachedUsOf = ({ sites, settings }: Evidence): number =>
  Math.min(settings.durationUs, ...sites.map(({ nextUs }) => nextUs));

/** The recording as invariants see it: values by name and time, and nothing of the kernel. */
export function traceOf(evidence: Evidence): Trace {
  const ports = new Ports(evidence);
  const reachedUs = reachedUsOf(evidence);
  const matching: Trace['ports'] = (pattern) => ports.matching(pattern);

  const allOf =
    (direction: Direction): Trace['output'] =>
    <T>(name: string, type?: ValueType<T>) => {
      const timeline = ports.timeline(direction, name, type);
      const bornUs = evidence.lifeOf(name.slice(0, name.lastIndexOf('.')))?.bornUs ?? 0;
      const samples: Sample<T>[] = [];
      const end = timeline.entries.rowsUpTo(0, reachedUs - 1);
      for (let row = timeline.entries.rowsUpTo(0, bornUs - 1); row < end; row++) {
        const value = timeline.valueOf(row) as T | undefined;
        if (value !== undefined) samples.push({ time: timeline.entries.get(row, 0) / 1e6, value });
      }
      return samples;
    };

  function at(time = Infinity): Moment {
    const timeUs = Math.min(Math.round(time * 1e6), reachedUs - 1);
    const latestOf =
      (direction: Direction): Moment['output'] =>
      <T>(name: string, type?: ValueType<T>) => {
        const timeline = ports.timeline(direction, name, type);
        const row = timeline.entries.rowsUpTo(0, timeUs) - 1;
        return row >= 0 && timeUs < timeline.endUs ? (timeline.valueOf(row) as T | undefined) : undefined;
      };
    return { time: timeUs / 1e6, output: latestOf('output'), input: latestOf('input'), ports: matching };
  }

  const events = (wanted?: string): HandledEvent[] =>
    filter(
      eventsOf(evidence, 'handled'),
      ({ type, timeUs }) => timeUs < reachedUs && (wanted === undefined ? type[0] !== ':' : type === wanted),
    )
      .sort((a, b) => a.timeUs - b.timeUs || compareNames(a.to, b.to))
      .map(({ type, text, from, to, sentUs, timeUs }) => ({
        type,
        data: fromPlainText(text),
        from,
        to,
        time: sentUs / 1e6,
        handledAt: timeUs / 1e6,
      }));

  const finished = evidence.sites.every(({ nextUs }) => nextUs === Infinity);
  return { finished, output: allOf('output'), input: allOf('input'), ports: matching, events, at };
}
