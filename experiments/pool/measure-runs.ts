import { InputError, messageOf } from '../../core/errors.ts';
import { DEFAULT_STEP_TIMEOUT_SECONDS, Derailment, runGuarded, within } from '../check/guarded-run.ts';
import { supervise } from '../check/supervision.ts';
import { judgeRepeats } from '../check/repeats.ts';
import { viewOf } from '../measure/assess.ts';
import type { Experiment } from '../experiment.ts';
import type { RunResult } from '../result.ts';
import type { Overrides } from '../scenario/overrides.ts';
import type { PortableScenario, Workbench } from './workbench.ts';

/** Measuring a run takes about as long as running it, so this is far more than a sound invariant needs. */
const MEASURING_ALLOWANCE = 20;

export interface RunBatch {
  readonly scenario: PortableScenario;
  readonly runs: readonly Overrides[];
  /** A step that takes longer than this, in real time, is taken never to return. Default: 5. */
  readonly stepTimeoutSeconds?: number;
}

/** A run that blocks, or whose model throws, has a result. One that is invalid or never returns has an error. */
export type Measured = { result: RunResult } | { error: string };

/** Runs the scenario once for each set of overrides, each time as `run` would in a new process. */
export async function measureRuns(batch: RunBatch, workbench: Workbench): Promise<Measured[]> {
  const { scenario, runs, stepTimeoutSeconds = DEFAULT_STEP_TIMEOUT_SECONDS } = batch;
  const answers: Measured[] = [];
  for (const overrides of runs) {
    const answer = await workbench
      .fresh(scenario, overrides)
      .then((experiment) => measure(experiment, stepTimeoutSeconds).then((result) => ({ result }), failure), refusal);
    answers.push(answer);
  }
  return answers;
}

const failure = (error: unknown): Measured => ({ error: messageOf(error) });

/** Before the run starts, any other error than bad input is the machine's, and says nothing about this run. */
function refusal(error: unknown): Measured {
  if (error instanceof InputError) return failure(error);
  throw error;
}

async function measure(experiment: Experiment, stepTimeoutSeconds: number): Promise<RunResult> {
  const beganMs = performance.now();
  const { outcome, used } = await runGuarded(experiment, 'first', stepTimeoutSeconds);
  const wallMs = performance.now() - beganMs;
  const repeated = await judgeRepeats(experiment, outcome);
  const { result } = await supervise(
    within(
      stepTimeoutSeconds * 1e3 + MEASURING_ALLOWANCE * wallMs,
      () => viewOf(experiment, outcome, wallMs / 1e3, repeated),
      () => new Derailment('run', null, 'an invariant did not return; if it is only slow, raise --step-timeout'),
    ),
  );
  if (used.size > 0) result.warnings.push(`a model uses ${[...used].join(' and ')}, so another run may differ`);
  return result;
}
