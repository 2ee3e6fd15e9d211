import { InputError } from '../../core/errors.ts';
import type { Experiment } from '../experiment.ts';
import { unmetRequirements } from '../guarantees/index.ts';
import { VERSION } from '../version.ts';
import { modelWarnings } from '../plan/model-warnings.ts';
import { Pool, type PoolOptions } from '../pool/pool.ts';
import type { Violation } from '../result.ts';
import { changesOf, counterexampleOf, type Counterexample } from './counterexample.ts';
import { DEFAULT_STEP_TIMEOUT_SECONDS } from './guarded-run.ts';
import type { Range } from './ranges.ts';
import type { CheckResult } from './result.ts';
import { noFindings, search } from './search.ts';

export const DEFAULT_RUNS = 100;
const MOST_STEP_TIMEOUT_SECONDS = 86_400;
const NOT_ALONE =
  'this failure did not come back in a new process, so it is not shrunk: it may need state that other runs left';
const INTERRUPTION: Violation = { name: 'interrupted', time: null, place: 'check', message: 'the check was cut short' };

export type CheckProgress =
  | { readonly stage: 'searching'; readonly runs: number; readonly of: number }
  | { readonly stage: 'shrinking'; readonly attempts: number };

export interface CheckSettings extends PoolOptions {
  /** How many variations to judge, at least 1. Default: 100. */
  runs?: number;
  /** A step that takes longer than this, in real time, is taken never to return. Default: 5. */
  stepTimeoutSeconds?: number;
  /** Ends the search or the shrinking early, with what was found so far. */
  signal?: AbortSignal;
  onProgress?(progress: CheckProgress): void;
}

export function checkSettings({
  runs = DEFAULT_RUNS,
  stepTimeoutSeconds = DEFAULT_STEP_TIMEOUT_SECONDS,
}: CheckSettings): {
  runs: number;
  stepTimeoutSeconds: number;
} {
  if (!Number.isSafeInteger(runs) || runs < 1) throw new InputError(`the number of runs is at least 1, not ${runs}`);
  if (!(stepTimeoutSeconds > 0 && stepTimeoutSeconds <= MOST_STEP_TIMEOUT_SECONDS)) {
    throw new InputError('the step timeout is above zero and at most a day');
  }
  return { runs, stepTimeoutSeconds };
}

/** Searches for a variation that fails, and shrinks the first. Writes nothing. */
export async function checkExperiment(
  experiment: Experiment,
  ranges: readonly Range[],
  settings: CheckSettings,
): Promise<{ result: CheckResult; counterexample: Counterexample | undefined }> {
  const limits = checkSettings(settings);
  const { name, scenario } = experiment;
  // This loads fast-check, which a plain run should not pay for.
  const { drawVariations, inventionsOf } = await import('./draws.ts');
  const beganMs = performance.now();

  let findings = noFindings();
  await Pool.using(settings, async (pool) => {
    const draws = drawVariations(experiment, ranges);
    for await (findings of search(pool, experiment, draws, { ...limits, signal: settings.signal })) {
      settings.onProgress?.({ stage: 'searching', runs: findings.runs, of: limits.runs });
    }
  });
  const { runs, ownRuns, guarantees, failure } = findings;
  const runsPerSecond = Math.round((runs / (performance.now() - beganMs)) * 1e3);

  const onAttempt = (attempts: number): void => settings.onProgress?.({ stage: 'shrinking', attempts });
  const counterexample =
    failure && (await counterexampleOf(experiment, ranges, failure, { ...settings, ...limits, onAttempt }));
  const isCutShort = !failure && runs < limits.runs;
  const violations =
    counterexample?.trial.violations ?? (isCutShort ? [INTERRUPTION] : unmetRequirements(scenario.require, guarantees));

  const result: CheckResult = {
    format: 1,
    version: VERSION,
    name,
    seed: scenario.seed,
    status: isCutShort ? 'interrupted' : violations.length > 0 ? 'failed' : 'passed',
    runs,
    ownRuns,
    explored: scenario.explore,
    madeUp: Object.fromEntries(
      Array.from(inventionsOf(experiment, ranges), ([kind, { description }]) => [kind, description]),
    ),
    guarantees,
    violations,
    counterexample: null,
    shrunk: counterexample
      ? { changes: changesOf(experiment, counterexample), attempts: counterexample.attempts }
      : null,
    warnings: [...modelWarnings(experiment.plan), ...(counterexample?.failsAlone === false ? [NOT_ALONE] : [])],
    timing: { wallSeconds: (performance.now() - beganMs) / 1e3, runsPerSecond },
  };
  return { result, counterexample };
}
