import type { Outcome } from '../../transport/outcome.ts';
import type { Plan } from '../../transport/plan.ts';
import type { Experiment } from '../experiment.ts';
import { causality } from './checkers/causality.ts';
import { convergence } from './checkers/convergence.ts';
import { discontinuity } from './checkers/discontinuity.ts';
import { eventDelay } from './checkers/event-delay.ts';
import { extrapolation } from './checkers/extrapolation.ts';
import { ownership } from './checkers/ownership.ts';
import { progress } from './checkers/progress.ts';
import type { ReadChecker } from './checkers/read-checker.ts';
import { skew } from './checkers/skew.ts';
import { staleness } from './checkers/staleness.ts';
import { whyNotTransparent } from './checkers/transparency.ts';
import { connectionsOf, type Connection } from './evidence/connections.ts';
import { Delivery } from './evidence/delivery.ts';
import { Evidence } from './evidence/evidence.ts';
import { mailOf } from './evidence/mail.ts';
import { Read } from './evidence/read.ts';
import { judgeInvariants } from './invariants/judge.ts';
import { GUARANTEES } from './names.ts';
import { notApplicable } from './tally.ts';
import { mergeJudgements, type Judgement } from './verdict.ts';

const NEEDS_TWO_RUNS =
  'it takes a second run, which `mirrorlab check` makes, and `run` if it is required and the clock is modelled';

/** All that one run can show: the built-in guarantees, then the user's invariants. */
export const judge = (experiment: Experiment, outcome: Outcome): Judgement =>
  mergeJudgements(judgeGuarantees(experiment.plan, outcome), judgeInvariants(experiment, outcome));

/** The built-in guarantees alone, which need no scenario. */
export function judgeGuarantees(plan: Plan, outcome: Outcome): Judgement {
  const evidence = new Evidence(plan, outcome);
  const delivery = new Delivery(evidence);
  const mail = mailOf(evidence);
  const readCheckers = [
    causality(evidence),
    staleness(evidence),
    extrapolation(mail.handled),
    discontinuity(),
    convergence(evidence, delivery),
  ];
  for (const connection of connectionsOf(evidence, delivery)) checkReads(connection, readCheckers);

  const { guarantees, violations } = mergeJudgements(
    notApplicable('determinism', NEEDS_TWO_RUNS),
    notApplicable('transparency', whyNotTransparent({ plan }, outcome) ?? NEEDS_TWO_RUNS),
    ...readCheckers.map((checker) => checker.judgement()),
    skew(evidence, delivery),
    eventDelay(evidence, delivery, mail),
    progress(evidence),
    ownership(evidence, delivery, mail),
  );
  return { guarantees: Object.fromEntries(GUARANTEES.map((name) => [name, guarantees[name]])), violations };
}

function checkReads(connection: Connection, checkers: readonly ReadChecker[]): void {
  const checks = checkers.flatMap((checker) => checker.follow(connection) ?? []);
  const read = new Read(connection);
  for (let row = connection.firstRow; row < connection.endRow; row++) {
    read.moveTo(row);
    for (const check of checks) check(read);
  }
}
