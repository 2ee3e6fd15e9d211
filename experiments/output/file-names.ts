export const SCENARIO_FILE = 'scenario.yaml';
export const INPUTS_FOLDER = 'inputs';
export const JOURNAL_FILE = 'journal.jsonl';
export const COUNTEREXAMPLE_FILE = 'counterexample.yaml';
export const RESULT_FILE = 'result.json';

/** What mirrorlab itself puts in a run's folder. */
export const RUN_FILES = ['report.html', RESULT_FILE, SCENARIO_FILE, JOURNAL_FILE, 'signals', 'plots', INPUTS_FOLDER];
