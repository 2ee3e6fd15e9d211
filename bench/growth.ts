// How the time and the memory of `mirrorlab run`, with its report, grow with the objects and with the duration.
import { MECHANICS_MS, scenarioOf, VEHICLES, workloadOf } from './floor/workload.ts';
import { PAIR, timedRun, type TimedRun } from './support/command.ts';
import { figure, printTable, shown } from './support/figures.ts';
import { scratchFile } from './support/scratch.ts';
import { settings } from './support/settings.ts';
import { inTurns, medianOf } from './support/timing.ts';

// The memory of a small world only levels off after some twenty minutes, so a quick run is no shorter.
const { rounds, seconds, hours } = settings({ rounds: [3, 1], seconds: [20, 20], hours: [4, 4] });
const TENFOLD = { atMost: 12 };
/** The peak of one command moves by some hundredths from run to run. */
const FLAT = { atMost: 1.1 };
const ONE_STEP_SECONDS = MECHANICS_MS / 1e3;

const [large, larger] = [VEHICLES, 10 * VEHICLES].map((vehicles) => {
  const workload = workloadOf(vehicles);
  const file = scratchFile(`${vehicles}.json`, scenarioOf(workload, { seconds }));
  return { file, objects: workload.masses.length };
});
const small = { file: scratchFile('pair.json', PAIR), objects: 2 };

scratchFile(
  'talker.ts',
  `import { SimObject, real } from 'mirrorlab';
  export class Talker extends SimObject {
    value = this.output(real);
    step({ time, random }) {
      this.value.set(Math.sin(time));
      this.send('view', 'ping', time);
      this.note('tick', time);
      this.measure('luck', random());
    }
  }`,
);
/** An event, a note and a measure at every step, over a link whose losses stall the reader. */
const busy = {
  file: scratchFile('busy.json', {
    ...PAIR,
    models: ['talker.ts'],
    objects: { ...PAIR.objects, wave: { type: 'Talker', on: 'a' } },
    network: { ...PAIR.network, loss: '2%' },
  }),
  objects: 2,
};

const cases = {
  smallStart: { ...small, seconds: ONE_STEP_SECONDS },
  small: { ...small, seconds: 360 * hours },
  smallLonger: { ...small, seconds: 3600 * hours },
  busy: { ...busy, seconds: 360 * hours },
  busyLonger: { ...busy, seconds: 3600 * hours },
  largeStart: { ...large, seconds: ONE_STEP_SECONDS },
  large: { ...large, seconds },
  largeLonger: { ...large, seconds: 10 * seconds },
  largerStart: { ...larger, seconds: ONE_STEP_SECONDS },
  larger: { ...larger, seconds },
};
type Case = keyof typeof cases;
const names = Object.keys(cases) as Case[];
const runOf = (name: Case) => (): TimedRun => timedRun(cases[name].file, '--set', `duration=${cases[name].seconds}s`);
const runs = await inTurns(rounds, Object.fromEntries(names.map((name) => [name, runOf(name)])));
const time = (name: Case): number => medianOf(runs, (round) => round[name].wallSeconds);
const peakMb = (name: Case): number => medianOf(runs, (round) => round[name].peakMb);

console.log(`Whole commands; medians of ${rounds}`);
printTable([
  ['case', 'objects', 'simulated s', 'wall s', 'peak MB'],
  ...names.map((name) => [name, cases[name].objects, cases[name].seconds, time(name), peakMb(name)]),
]);

function printTimes(title: string, [less, lessStart]: [Case, Case], [more, moreStart]: [Case, Case]): void {
  console.log(title);
  figure('time', time(more) / time(less), 'times', TENFOLD);
  figure('time, start-up apart', (time(more) - time(moreStart)) / (time(less) - time(lessStart)), 'times', TENFOLD);
}

printTimes('Ten times the objects', ['large', 'largeStart'], ['larger', 'largerStart']);
figure(
  'memory for each further object',
  (1e3 * (peakMb('larger') - peakMb('large'))) / (larger.objects - large.objects),
  'kB',
);
for (const size of ['large', 'small'] as const) {
  const [longer, start] = [`${size}Longer`, `${size}Start`] as const;
  printTimes(`Ten times the duration, with ${shown(cases[size].objects)} objects`, [size, start], [longer, start]);
  figure('memory', peakMb(longer) / peakMb(size), 'times', FLAT);
}
console.log('Ten times the duration, with events, notes, measures and stalls');
figure('memory', peakMb('busyLonger') / peakMb('busy'), 'times', FLAT);
