import { messageOf } from '../../../core/errors.ts';
import { show } from '../../../core/plain-data.ts';
import { columnOf } from '../../../core/recording/column.ts';
import { STEP } from '../../../core/recording/recording.ts';
import type { Outcome } from '../../../transport/outcome.ts';
import type { Experiment } from '../../experiment.ts';
import { merged } from '../../measure/merged.ts';
import { Evidence } from '../evidence/evidence.ts';
import { Tally } from '../tally.ts';
import { mergeJudgements, type Judgement } from '../verdict.ts';
import { rounded, seconds } from '../wording.ts';
import type { Finding } from './invariant.ts';
import { reachedUsOf, traceOf } from './trace.ts';

/** Invariants are judged on the recording, after the run, so they cannot disturb it and every driver serves. */
export function judgeInvariants({ plan, catalogue, scenario, models }: Experiment, outcome: Outcome): Judgement {
  if (catalogue.invariants.size === 0) return mergeJudgements();
  const evidence = new Evidence(plan, outcome);
  const trace = traceOf(evidence);

  const judgements = Array.from(catalogue.invariants, ([name, { definition }]) => {
    const tally = new Tally(name, definition.unit);
    const unit = definition.unit ? ` ${definition.unit}` : '';
    let timeUs: number | null = null;
    const fail = (what: string, margin?: number): void =>
      tally.fail('invariant', timeUs, timeUs === null ? what : `at ${seconds(timeUs)}, ${what}`, margin);
    try {
      if (definition.run) count(definition.run(trace), unit, tally, fail);
      else
        for (timeUs of instantsOf(evidence, scenario.warmup))
          count(definition.step(trace.at(timeUs / 1e6)), unit, tally, fail);
    } catch (error) {
      const origin = models.originOf((error as Partial<Error> | undefined)?.stack ?? '');
      fail(`it could not be judged: ${messageOf(error)}${origin ? ` (${origin.file}:${origin.line})` : ''}`);
    }
    return tally.judgement('it never returned a finding');
  });
  return mergeJudgements(...judgements);
}

/** Invariants run without a type check, so a finding may be anything. */
function count(
  finding: Finding | Promise<unknown>,
  unit: string,
  tally: Tally,
  fail: (what: string, margin?: number) => void,
): void {
  if (finding === undefined) return;
  if (finding === true) return tally.pass();
  if (finding === false || finding === '') return fail('it does not hold');
  if (typeof finding === 'string') return fail(finding);
  if (typeof finding === 'number' && !Number.isNaN(finding)) {
    return finding >= 0 ? tally.pass(finding) : fail(`its margin is ${rounded(finding)}${unit}`, finding);
  }
  if (finding instanceof Promise) finding.catch(() => undefined);
  const found = finding instanceof Promise ? 'a promise' : show(finding);
  throw new Error(`it returned ${found}, not true, false, a message, a margin or undefined`);
}

function* instantsOf(evidence: Evidence, fromUs: number): Generator<number> {
  const reachedUs = reachedUsOf(evidence);
  const timesUs = evidence.steps.map((steps) => columnOf(steps, STEP.timeUs));
  let lastUs = fromUs - 1;
  for (const timeUs of merged(timesUs, (each) => each)) {
    if (timeUs > lastUs && timeUs < reachedUs) yield (lastUs = timeUs);
  }
}
