import fc from 'fast-check';
import { mergeJudgements, type Judgement, type Violation } from '../../experiments/guarantees/index.ts';
import type { Scenario } from '../../experiments/scenario/schema.ts';
import { judgeWorld } from '../worlds/judge.ts';
import { scenarios } from '../worlds/scenarios.ts';

export interface Search {
  seed: number;
  runs: number;
  /** The guarantee whose breach ends the search. Default: any, or a failed model, or an exception. */
  sought?: string;
  shrinks?: boolean;
}

export interface Findings {
  /** How many worlds were judged, up to and including a find. */
  runs: number;
  guarantees: Judgement['guarantees'];
  find?: { scenario: Scenario; violation: Violation };
}

async function judgeOrCrash(scenario: Scenario): Promise<Judgement> {
  try {
    return await judgeWorld(scenario);
  } catch (error) {
    return { guarantees: {}, violations: [{ name: 'exception', time: null, place: 'run', message: error.stack }] };
  }
}

/** Judges generated worlds until one breaks a guarantee. Nothing imports it: `Searchers` runs it by name, from a bundle. */
export async function search({ seed, runs, sought, shrinks = false }: Search): Promise<Findings> {
  let judged = mergeJudgements();
  let find: Findings['find'];
  const holds = async (scenario: Scenario) => {
    const { guarantees, violations } = await judgeOrCrash(scenario);
    if (!find) judged = mergeJudgements(judged, { guarantees, violations: [] });
    // While it shrinks, it keeps to the guarantee that broke first.
    const wanted = find?.violation.name ?? sought;
    const violation = violations.find(({ name }) => name === (wanted ?? name));
    if (violation) find = { scenario, violation };
    return !violation;
  };
  const options = { seed, numRuns: runs, endOnFailure: !shrinks, unbiased: true };
  const { numRuns } = await fc.check(fc.asyncProperty(scenarios, holds), options);
  return { runs: numRuns, guarantees: judged.guarantees, find };
}
