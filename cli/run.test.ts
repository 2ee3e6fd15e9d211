import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { said } from '../experiments/hosts/test-support/processes.ts';
import { mirrorlab, pair, scratch, wave } from '../test-support/command-line.ts';

const model = (body) => `import { SimObject, real } from 'mirrorlab';
import { SLOPE } from '../shared/constants.ts';

export class Mine extends SimObject {
  value = this.output(real);
  step({ time }: { time: number }) {
    ${body}
  }
}
`;

/** It makes a run last on any machine, and leaves the processor to others. */
const NAP = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);';

const project = (t, body = 'this.value.set(SLOPE * time);', rest = {}) =>
  scratch(t, {
    'world/scenario.json': pair(
      { type: 'Mine' },
      { duration: '2s', models: ['mine.ts'], network: { trace: '../ping.txt' }, ...rest },
    ),
    'world/mine.ts': model(body),
    'shared/constants.ts': 'export const SLOPE: number = 2;\n',
    'ping.txt': '64 bytes from 192.0.2.1: icmp_seq=1 ttl=60 time=80 ms\n',
  });

const runIn = (cwd, ...more) => mirrorlab(['run', 'world/scenario.json', '--out', 'out', '--json', ...more], { cwd });
const read = (...path) => readFileSync(join(...path), 'utf8');

test.serial("a run's folder repeats it after a move, with the originals gone", async (t) => {
  const cwd = project(t);
  const first = JSON.parse((await runIn(cwd, '--seed', '5', '--set', 'objects.view.rate=60Hz')).stdout);
  t.deepEqual(first, JSON.parse(read(cwd, 'out/result.json')));
  t.deepEqual(
    first.inputs.map(({ path }) => path),
    ['inputs/ping.txt', 'inputs/shared/constants.ts', 'inputs/world/mine.ts'],
  );

  const elsewhere = scratch(t);
  renameSync(join(cwd, 'out'), join(elsewhere, 'moved'));
  rmSync(cwd, { recursive: true });
  const again = await mirrorlab(['run', 'moved/scenario.yaml', '--json'], { cwd: elsewhere });
  t.deepEqual({ ...JSON.parse(again.stdout), timing: 0 }, { ...first, timing: 0 });
  const replayed = await mirrorlab(['replay', 'moved', '--json'], { cwd: elsewhere });
  t.like(JSON.parse(replayed.stdout), { matches: true, complete: true, fingerprint: first.fingerprint, changed: [] });
});

test.serial('a replay says which file changed, and where the runs part', async (t) => {
  const cwd = project(t);
  await runIn(cwd);
  appendFileSync(join(cwd, 'world/mine.ts'), '// edited\n');
  const original = await mirrorlab(['replay', 'out'], { cwd });
  t.is(original.status, 0);
  t.regex(original.stderr, /world\/mine.ts has changed since the run; the replay used the run's own copy/);

  writeFileSync(
    join(cwd, 'out/inputs/world/mine.ts'),
    model('this.value.set(SLOPE * time + (time > 1.5 ? 1e-9 : 0));'),
  );
  const { status, stdout, stderr } = await mirrorlab(['replay', 'out', '--json'], { cwd });
  t.is(status, 1);
  t.like(JSON.parse(stdout), {
    matches: false,
    changed: ['inputs/world/mine.ts'],
    divergence: { object: 'source', time: 1.52, agreed: 1.5 },
  });
  t.regex(stderr, /source is the first to differ, at 1.52 s/);
});

test.serial('a failing model is named with its time and line, and what was measured is kept', async (t) => {
  const cwd = project(t, 'this.value.set(time < 1 ? time : 0 / (SLOPE - 2));');
  const { status, stdout, stderr } = await runIn(cwd);
  t.is(status, 1);
  t.is(stderr, 'model: source failed at 1 s: cannot set value: the value is NaN (world/mine.ts:7)\n');
  t.like(JSON.parse(stdout), { status: 'failed', simulatedSeconds: 1, signals: { 'view.value': { samples: 48 } } });
  t.true(existsSync(join(cwd, 'out/report.html')));
  t.is((await mirrorlab(['replay', 'out'], { cwd })).status, 0);
});

test.serial('a model that does not compile or load is bad input, with its line', async (t) => {
  t.like(await runIn(project(t, 'this.value.set(;')), {
    status: 2,
    stderr: 'error: world/mine.ts:7: Unexpected ";"\n',
  });
  const cwd = project(t);
  writeFileSync(join(cwd, 'shared/constants.ts'), '\nexport const SLOPE = missing();\n');
  t.regex(
    (await runIn(cwd)).stderr,
    /^error: shared\/constants.ts:2: the model cannot be loaded: missing is not defined\n$/,
  );
  t.false(existsSync(join(cwd, 'out')));
});

test.serial('what a model prints does not get into the JSON', async (t) => {
  const { stdout, stderr } = await runIn(
    project(t, 'this.value.set(0); if (time === 0) { console.log("slope", SLOPE); process.stdout.write("!\\n"); }'),
  );
  t.is(JSON.parse(stdout).status, 'finished');
  t.is(stderr, 'slope 2\n!\n');
});

test.serial('a long run shows progress, and Ctrl-C keeps what it measured', async (t) => {
  const cwd = project(t, `${NAP} this.value.set(SLOPE * time);`, { duration: '1000s' });
  const running = runIn(cwd);
  t.teardown(() => running.child.kill('SIGKILL'));
  await said(running.child, /^running: [\d.]+ s of 1000 s/);
  running.child.kill('SIGINT');
  const { status, stdout } = await running;
  const result = JSON.parse(stdout);
  t.like({ status, result }, { status: 1, result: { status: 'failed', violations: [{ name: 'interrupted' }] } });
  t.is(read(cwd, 'out/signals/view.value.csv').trim().split('\n').length - 1, Math.round(result.simulatedSeconds * 50));
  const replayed = JSON.parse((await mirrorlab(['replay', 'out', '--json'], { cwd })).stdout);
  t.like(replayed, { matches: true, complete: false, fingerprint: result.fingerprint });
});

test.serial("a run replaces an earlier run's files, and nobody else's", async (t) => {
  const cwd = scratch(t, { 'world/scenario.json': wave('Sine', { duration: '1s' }), 'out/notes.txt': 'mine' });
  await runIn(cwd, '--set', 'objects.extra={type: Probe, inputs: {value: source.value}}');
  t.is((await runIn(cwd)).status, 0);
  t.deepEqual(readdirSync(join(cwd, 'out/signals')), ['view.value.csv']);
  t.is(read(cwd, 'out/notes.txt'), 'mine');

  appendFileSync(join(cwd, 'out/scenario.yaml'), '# mine too\n');
  const edited = await runIn(cwd);
  t.is(edited.status, 2);
  t.regex(edited.stderr, /out\/scenario.yaml: this file has changed since mirrorlab wrote it/);
  t.true(existsSync(join(cwd, 'out/report.html')));

  writeFileSync(join(cwd, 'report.html'), 'also mine');
  t.regex((await runIn(cwd, '--out', '.')).stderr, /report.html: this file was not written by mirrorlab/);
  t.is(read(cwd, 'report.html'), 'also mine');
});

test.serial('a model that never returns is named, and what was measured is kept', async (t) => {
  const cwd = project(t, 'this.value.set(time); while (time > SLOPE / 2);');
  const { status, stdout, stderr } = await runIn(cwd, '--timeout', '2s');
  t.is(status, 1);
  t.regex(stderr, /source did not return from its step at 1.02 s/);
  t.like(JSON.parse(stdout), { status: 'failed', simulatedSeconds: 1.02 });
  const replayed = await mirrorlab(['replay', 'out', '--json'], { cwd });
  t.like(JSON.parse(replayed.stdout), { matches: true, complete: false, simulatedSeconds: 1.02 });
});

test.serial('a model cannot end the process', async (t) => {
  const { status, stderr } = await runIn(project(t, 'if (time === SLOPE / 2) process.exit(0);'));
  t.deepEqual([status, stderr], [1, 'model: source failed at 1 s: it called process.exit() (world/mine.ts:7)\n']);
});

test.serial('the replay of a run on the real clock has its results, and notices a longer scenario', async (t) => {
  const cwd = project(t, undefined, { duration: '500ms' });
  const live = JSON.parse((await runIn(cwd, '--clock', 'real')).stdout);
  t.is((await mirrorlab(['replay', 'out', '--out', 'again'], { cwd })).status, 0);
  t.deepEqual({ ...JSON.parse(read(cwd, 'again/result.json')), timing: 0 }, { ...live, timing: 0 });
  writeFileSync(join(cwd, 'out/scenario.yaml'), read(cwd, 'out/scenario.yaml').replace('500ms', '1s'));
  t.is((await mirrorlab(['replay', 'out'], { cwd })).status, 1);
});

test.serial('a clock that a model kept as it was loaded is a leak like any other', async (t) => {
  const cwd = project(t, 'this.value.set(Math.floor(now() / 60_000) * SLOPE);', { require: 'determinism' });
  appendFileSync(join(cwd, 'world/mine.ts'), 'const now = Date.now;\n');
  t.regex((await runIn(cwd)).stderr, /^determinism: .*source.*Date.now/);
});

test.serial("an error from a model's promise is one line", async (t) => {
  const { status, stderr } = await runIn(project(t, 'if (time === SLOPE / 2) void Promise.reject(new Error("late"));'));
  t.deepEqual(
    [status, stderr],
    [1, 'error: thrown from a timer or a promise, outside any step: late (world/mine.ts:7)\n'],
  );
});

test.serial('a folder serves one run at a time, and is free again once that is killed', async (t) => {
  const cwd = project(t, `if (time === 0) console.log('slope', SLOPE); ${NAP}`, { duration: '1000s' });
  const running = runIn(cwd);
  t.teardown(() => running.child.kill('SIGKILL'));
  await said(running.child, /slope/);
  const second = await runIn(cwd);
  t.is(second.status, 2);
  t.regex(second.stderr, /another run is writing here/);
  running.child.kill('SIGKILL');
  await running;
  t.is((await runIn(cwd, '--set', 'duration=40ms')).status, 0);
});

test.serial('a replay checks the result, and cannot be written over its run', async (t) => {
  const cwd = project(t);
  const { fingerprint } = JSON.parse((await runIn(cwd)).stdout);
  symlinkSync(join(cwd, 'out'), join(cwd, 'link'));
  t.is((await mirrorlab(['replay', 'link', '--out', 'out'], { cwd })).status, 2);
  writeFileSync(join(cwd, 'out/result.json'), read(cwd, 'out/result.json').replace(fingerprint, '0'));
  const { stdout } = await mirrorlab(['replay', 'out', '--json'], { cwd });
  t.like(JSON.parse(stdout), { matches: false, fingerprint, expected: '0', changed: ['result.json'] });
});

test.serial('init makes a project that runs, and never overwrites', async (t) => {
  const cwd = scratch(t);
  t.is((await mirrorlab(['init', 'my world'], { cwd })).status, 0);
  const { status, stdout, stderr } = await mirrorlab(['run', 'my world/scenario.yaml'], { cwd });
  t.deepEqual([status, stderr], [0, '']);
  t.regex(stdout, /report: runs\/starter\/report.html\n$/);
  t.like(await mirrorlab(['init', 'my world'], { cwd }), { status: 2 });
});

test.serial('a wrong command or flag is bad input', async (t) => {
  for (const args of [
    ['rnu'],
    ['run'],
    ['run', 'x.yaml', '--seed', 'one'],
    ['run', 'x.yaml', '--set', 'seed'],
    ['replay', '.'],
  ]) {
    const { status, stderr } = await mirrorlab(args);
    t.is(status, 2);
    t.regex(stderr, /^error: /);
  }
});
