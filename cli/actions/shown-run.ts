import { fits } from '../../experiments/plan/watching.ts';
import type { GroupMeasures, RunResult } from '../../experiments/result.ts';
import type { RunView } from '../../experiments/run-view.ts';

/**
 * A run as its summary and report show it: without the inputs that a wildcard took in and that never had a source, such
 * as a shape's for a parent. One that is named, by the scenario or by a violation, stays.
 */
export function shownRun(run: RunView): RunView {
  const { result } = run;
  const wildcards = Object.keys(result.groups);
  const blamed = new Set(result.violations.map(({ place }) => place));
  const isTakenIn = (name: string): boolean =>
    wildcards.some((wildcard) => fits(wildcard, name) || isFieldOfMatch(name, wildcard, result));
  // With no reads, as in a run that fails at once, its sources are unknown.
  const unconnected = run.signals.filter(({ sources, timeSeconds }) => sources.length === 0 && timeSeconds.length > 0);
  const hidden = new Set(unconnected.map(({ name }) => name).filter((name) => isTakenIn(name) && !blamed.has(name)));
  if (hidden.size === 0) return run;

  const signals = Object.fromEntries(Object.entries(result.signals).filter(([name]) => !hidden.has(name)));
  const groups = Object.fromEntries(
    wildcards.flatMap((wildcard) => {
      const group = groupWithout(hidden, wildcard, result);
      return group ? [[wildcard, group]] : [];
    }),
  );
  return {
    ...run,
    signals: run.signals.filter(({ name }) => !hidden.has(name)),
    result: { ...result, signals, groups },
  };
}

/** A struct's first field goes by the name of its input, and the others add their own to that. */
function isFieldOfMatch(name: string, wildcard: string, { signals }: RunResult): boolean {
  const words = name.split('.');
  const stems = words.map((_, count) => words.slice(0, count).join('.'));
  return stems.some((stem) => Object.hasOwn(signals, stem) && fits(wildcard, stem));
}

/** An input with no source adds to none of the pooled figures but the missing reads. */
function groupWithout(hidden: ReadonlySet<string>, wildcard: string, result: RunResult): GroupMeasures | undefined {
  const { signals, groups } = result;
  const { pooled, worst } = groups[wildcard];
  const members = Object.keys(signals).filter(
    (name) => !hidden.has(name) && fits(wildcard, name) && !isFieldOfMatch(name, wildcard, result),
  );
  if (members.length === 0) return undefined;
  return {
    signals: members.length,
    pooled: { ...pooled, missing: members.reduce((sum, name) => sum + signals[name].missing, 0) },
    worst: hidden.has(worst.signal) ? { signal: members[0], ...signals[members[0]] } : worst,
  };
}
