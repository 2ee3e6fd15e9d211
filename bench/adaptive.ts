// The adaptive estimator's RMSE over the best of hold's, linear's and quadratic's, on generated signals and on recordings.
//
//   npm run bench -- adaptive [--quick] [--columns …] [--time-unit …] [--id …]… [motion files…]
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import {
  CONDITIONS,
  errorRatio,
  HELD_OUT_SIGNALS,
  recordedSignals,
  TUNING_SIGNALS,
  type Conditions,
  type Signal,
} from '../test-support/adaptive-zoo.ts';
import { FIRST_HELD_OUT_SEED, randomTrial, type Trial } from '../test-support/adaptive-trials.ts';
import { readMotion } from '../experiments/readers/motion.ts';
import { adaptive } from '../core/signals/adaptive.ts';
import { History } from '../core/signals/history.ts';
import { Reader } from '../core/signals/reader.ts';
import { vec3 } from '../core/signals/types.ts';
import { figure } from './support/figures.ts';
import { cpuSeconds } from './support/timing.ts';

const NAME_WIDTH = 48;
const BOUND = 1.1;

const { values: options, positionals: paths } = parseArgs({
  options: {
    quick: { type: 'boolean' },
    columns: { type: 'string' },
    'time-unit': { type: 'string' },
    id: { type: 'string', multiple: true },
  },
  allowPositionals: true,
});

const titles = Object.keys(CONDITIONS);
const shown = (ratio: number): string => (ratio < 100 ? ratio.toFixed(2) : ratio.toExponential(0));

function printRow(name: string, cells: readonly string[]): void {
  console.log(name.padEnd(NAME_WIDTH) + cells.map((cell, i) => cell.padStart(titles[i].length + 2)).join(''));
}

function printTable(title: string, signals: readonly [string, Signal][]): void {
  printRow(title, titles);
  const rows = signals.map(([name, signal]) => {
    const ratios = Object.values(CONDITIONS).map((conditions) => errorRatio(signal, conditions));
    printRow(`  ${name}`, ratios.map(shown));
    return ratios;
  });
  const columns = titles.map((_, i) => rows.map((ratios) => ratios[i]).sort((a, b) => a - b));
  printRow(
    'median',
    columns.map((sorted) => shown(sorted[sorted.length >> 1])),
  );
  printRow(
    'worst',
    columns.map((sorted) => shown(sorted[sorted.length - 1])),
  );
  printRow(
    `above ${BOUND}, of ${rows.length}`,
    columns.map((sorted) => String(sorted.filter((ratio) => ratio > BOUND).length)),
  );
  console.log();
}

function printTrials(title: string, trials: readonly Trial[], common?: Conditions): void {
  const ratios = trials.map(({ signal, conditions }) => errorRatio(signal, common ?? conditions)).sort((a, b) => a - b);
  const misses = ratios.filter((ratio) => ratio > BOUND).length;
  const figures = `median ${shown(ratios[ratios.length >> 1])}, worst ${shown(ratios[ratios.length - 1])}`;
  console.log(`${title.padEnd(NAME_WIDTH)}${figures}, above ${BOUND}: ${misses} of ${ratios.length}`);
}

/** One read of a `vec3` for each sample at 50 Hz, about 100 ms ahead, once the code is compiled. */
function readCostUs(jitterUs: number): number {
  const [history, reader, reads] = [new History(vec3), new Reader(), 50_000];
  history.reserve(adaptive.samples);
  reader.attach(history, adaptive, adaptive.samples);
  let beganSeconds = 0;
  for (let step = 0; step < 2 * reads; step++) {
    if (step === reads) beganSeconds = cpuSeconds();
    history.draft({ x: Math.sin(step / 9), y: Math.sin(step / 4), z: 0.01 * Math.sin(step * step) });
    history.commit(step * 20_000, 1);
    reader.valueAt(step * 20_000 + 100_000 + jitterUs * Math.abs(Math.sin(step * step)), Infinity);
  }
  return (1e6 * (cpuSeconds() - beganSeconds)) / reads;
}

figure('a read of a vec3, at a steady horizon', readCostUs(0), 'µs');
figure('the same, with a horizon that moves by 80 ms', readCostUs(80_000), 'µs');
console.log();

const recorded = paths.flatMap((path) =>
  (options.id ?? [undefined]).flatMap((id) => {
    const { track } = readMotion(path, { columns: options.columns, timeUnit: options['time-unit'], id });
    const prefix = [basename(path), id].filter(Boolean).join(' ');
    return Object.entries(recordedSignals(track)).map(([name, signal]): [string, Signal] => [
      `${prefix} ${name}`,
      signal,
    ]);
  }),
);

if (recorded.length > 0) printTable('Recorded', recorded);
printTable('Generated, used in tuning', Object.entries(TUNING_SIGNALS));
printTable('Generated, held out', Object.entries(HELD_OUT_SIGNALS));

const count = options.quick ? 240 : 960;
// Misses at 100 ms are so rare that it takes more signals to count them.
const trials = Array.from({ length: options.quick ? count : 5 * count }, (_, i) =>
  randomTrial(FIRST_HELD_OUT_SEED + i),
);
for (const [name, isLone] of Object.entries({ 'one event': true, others: false })) {
  const belongs = ({ kind }: Trial): boolean => kind.startsWith('lone') === isLone;
  const group = trials.slice(0, count).filter(belongs);
  printTrials(`Random, ${name}: 100 ms`, trials.filter(belongs), CONDITIONS['100 ms']);
  printTrials(`Random, ${name}: mixed conditions`, group);
  printTrials(`Random, ${name}: 500 ms`, group, CONDITIONS['500 ms']);
}
