import { join } from 'node:path';
import { checkExperiment, checkSettings, type CheckSettings } from '../../experiments/check/check.ts';
import type { Counterexample } from '../../experiments/check/counterexample.ts';
import { rangesOf } from '../../experiments/check/ranges.ts';
import type { CheckResult } from '../../experiments/check/result.ts';
import { filesOf, prepare, type ScenarioOptions } from '../../experiments/experiment.ts';
import { COUNTEREXAMPLE_FILE, INPUTS_FOLDER, SCENARIO_FILE } from '../../experiments/output/file-names.ts';
import { newFolder, OutputFolder } from '../../experiments/output/folder.ts';
import { scenarioFiles } from '../../experiments/output/resolved-scenario.ts';
import type { Scenario } from '../../experiments/scenario/schema.ts';
import { renderReport } from '../../viz/report.ts';
import { shellWord } from './shell-word.ts';
import { shownRun } from './shown-run.ts';

export interface CheckOptions extends ScenarioOptions, CheckSettings {
  /** A folder for the result and a counterexample; `true` makes a new one under `runs/`. Default: nothing is written. */
  out?: string | true;
}

export interface SavedCheck {
  result: CheckResult;
  /** The folder that was written, if any. */
  out: string | undefined;
  /** The path of the counterexample's report, if one was written. */
  report: string | undefined;
}

const RESULT_FILE = 'check.json';
const REPORT_FILE = 'report.html';
const RESERVED = [RESULT_FILE, COUNTEREXAMPLE_FILE, REPORT_FILE, 'plots', INPUTS_FOLDER];

/**
 * Runs a scenario, given as a path or an object, under many seeds and conditions, and shrinks the first failure. Bad
 * input throws an InputError. A failure does not throw: see `result.status` and `result.violations`.
 */
export async function check(scenario: string | Scenario, options: CheckOptions = {}): Promise<SavedCheck> {
  const { out } = options;
  const experiment = await prepare(scenario, options);
  const ranges = rangesOf(experiment);
  checkSettings(options);
  if (out === undefined)
    return { result: (await checkExperiment(experiment, ranges, options)).result, out, report: undefined };

  const path = out === true ? newFolder(`${experiment.name}-check`) : out;
  return new OutputFolder(path, RESERVED, filesOf(scenario, experiment)).use(async (folder) => {
    const { result, counterexample } = await checkExperiment(experiment, ranges, options);
    if (counterexample) result.counterexample = await save(counterexample, folder);
    folder.write(RESULT_FILE, `${JSON.stringify(result, null, 2)}\n`);
    return { result, out: path, report: counterexample?.run && join(path, REPORT_FILE) };
  });
}

async function save({ experiment, run, trial }: Counterexample, folder: OutputFolder): Promise<string> {
  for (const [file, content] of scenarioFiles(experiment)) {
    folder.write(file === SCENARIO_FILE ? COUNTEREXAMPLE_FILE : file, content);
  }
  const path = join(folder.path, COUNTEREXAMPLE_FILE);
  const options = { command: `mirrorlab run ${shellWord(path)}`, focusSeconds: trial.violations[0].time ?? undefined };
  for (const [file, content] of run ? await renderReport(shownRun(run), options) : []) folder.write(file, content);
  return path;
}
