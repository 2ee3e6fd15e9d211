// The traffic example as a whole command, with its report: its start, its speed, its memory, and what a second core gains.
import { townOf, TRAFFIC_EXAMPLE } from '../test-support/traffic.ts';
import { LIBRARY_URL } from './support/built.ts';
import { secondsUntilRunning, timedRun, type TimedRun } from './support/command.ts';
import { figure, type Target } from './support/figures.ts';
import { settings } from './support/settings.ts';
import { inTurns, medianOf, timedNode } from './support/timing.ts';

const { rounds, seconds } = settings({ rounds: [3, 1], seconds: [60, 20] });
const ONE_STEP = { duration: '20ms' };
const WHOLE = { duration: `${seconds}s` };
const LONG = { duration: `${4 * seconds}s` };
const ZEROMQ = ['--transport', 'zeromq'];

function traffic(set: object, ...options: string[]): TimedRun {
  const changes = Object.entries(set).flatMap(([path, value]) => ['--set', `${path}=${JSON.stringify(value)}`]);
  return timedRun(TRAFFIC_EXAMPLE, ...changes, ...options);
}

const FIRST_STEP = `
  const [, library, scenario] = process.argv;
  await (await import(library)).run(scenario, { set: ${JSON.stringify(ONE_STEP)} });`;

// These are short, so a few in a row would all meet the machine in one mood. Each round of the long runs has one of each.
const firstSteps: Record<'bare' | 'command' | 'library', number>[] = [];
async function timeFirstSteps(): Promise<void> {
  firstSteps.push({
    bare: timedNode(['--eval', '0']).wallSeconds,
    command: await secondsUntilRunning(TRAFFIC_EXAMPLE),
    library: timedNode(['--input-type=module', '--eval', FIRST_STEP, LIBRARY_URL, TRAFFIC_EXAMPLE]).wallSeconds,
  });
}

const runs = await inTurns(rounds, {
  start: () => timeFirstSteps().then(() => traffic(ONE_STEP)),
  one: () => traffic(WHOLE),
  alone: () => traffic({ ...WHOLE, 'objects.car{i}.on': 'site0' }),
  twoStart: () => traffic(ONE_STEP, ...ZEROMQ),
  two: () => traffic(WHOLE, ...ZEROMQ),
  oneLong: () => traffic(LONG),
  twoLong: () => traffic(LONG, ...ZEROMQ),
});
if (runs.some(({ one, two }) => one.result.fingerprint !== two.result.fingerprint)) {
  throw new Error('the result over ZeroMQ is not that of one process');
}
const print = (label: string, of: (round: (typeof runs)[number]) => number, unit: string, target?: Target): void =>
  figure(label, medianOf(runs, of), unit, target);

console.log(`${seconds} s of 2,860 vehicles on two controllers, in one process; medians of ${rounds}`);
for (const [label, way] of [
  ['from the start of the command until it shows its first step', 'command'],
  ['  a script that runs one step with run(), and measures it', 'library'],
] as const) {
  figure(
    label,
    medianOf(firstSteps, (round) => round[way]),
    's',
    { atMost: 2 },
  );
}
figure(
  '  Node with nothing to do',
  medianOf(firstSteps, ({ bare }) => bare),
  's',
);
print('  one step as a whole command, with its report', ({ start }) => start.wallSeconds, 's');
print('peak memory', ({ one }) => one.peakMb, 'MB', { atMost: 400 });
print('  in a run four times as long', ({ oneLong }) => oneLong.peakMb, 'MB', { atMost: 400 });
// The processor time of all threads is what one core would take.
print(
  'on one core, start-up apart',
  ({ one, start }) => seconds / (one.cpuSeconds - start.cpuSeconds),
  'times real time',
  {
    atLeast: 5,
  },
);
print('  start-up included', ({ one }) => seconds / one.cpuSeconds, 'times real time');
print(
  '  for each object step',
  ({ one, start }) => (1e9 * (one.cpuSeconds - start.cpuSeconds)) / one.result.steps,
  'ns',
);
print(
  'the same on one controller',
  ({ alone, start }) => seconds / (alone.cpuSeconds - start.cpuSeconds),
  'times real time',
);

// Each process compiles the kernel for itself, which one process does on the idle core. That takes some seconds.
for (const [length, one, two] of [
  [seconds, 'one', 'two'],
  [4 * seconds, 'oneLong', 'twoLong'],
] as const) {
  console.log(`${length} s over ZeroMQ, against one process`);
  print(
    'speed-up while running',
    (round) =>
      (round[one].wallSeconds - round.start.wallSeconds) / (round[two].wallSeconds - round.twoStart.wallSeconds),
    'times',
    { atLeast: 1.5 },
  );
  print('  start-up included', (round) => round[one].wallSeconds / round[two].wallSeconds, 'times');
}

const late = { 'network.delay': '300ms', 'pattern.latency': '400ms', 'objects.car{i}.on': 'site{i % 4}' };
const { guarantees } = traffic({ ...townOf(2860, { rows: 20, columns: 20 }), ...WHOLE, ...late }).result;
console.log('On four controllers, 300 ms apart');
figure('least room between two vehicles, from recorded positions', guarantees.noCollision.margin ?? NaN, 'm', {
  atLeast: 0,
});
