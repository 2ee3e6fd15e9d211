// `run --transport zeromq`, and what becomes of it when a process fails.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import test from 'ava';
import { MODELS } from '../experiments/hosts/test-support/outcomes.ts';
import { groupOf, said, survivorsOf } from '../experiments/hosts/test-support/processes.ts';
import { withShortestTimeout } from '../experiments/hosts/test-support/slow-start.ts';
import { Sine } from '../models/index.ts';
import { CLI, mirrorlab, scratch, wave } from '../test-support/command-line.ts';
import { testWith } from '../test-support/requirements.ts';
import { run } from './actions/run.ts';

const RUN = ['run', 'scenario.json', '--transport', 'zeromq', '--json'];
const testWithProc = testWith('/proc', existsSync('/proc/self/stat'));

function withTrouble(type: string, params: object, rest = {}) {
  const scenario = wave('Sine', { models: MODELS, ...rest });
  return { ...scenario, objects: { ...scenario.objects, trouble: { type, on: 'b', params } } };
}

/** In a process group of its own, as a shell would start it. */
function start(t, scenario, args = []) {
  const cwd = scratch(t, { 'scenario.json': scenario });
  const child = spawn(process.execPath, [CLI, ...RUN, ...args], { cwd, detached: true });
  t.teardown(() => groupOf(child.pid).forEach((pid) => process.kill(pid, 'SIGKILL')));
  child.stderr.resume();
  const done = Promise.all([text(child.stdout), once(child, 'exit')]);
  return { child, ended: done.then(([printed, [exitStatus]]) => ({ exitStatus, ...JSON.parse(printed || '{}') })) };
}

test.serial('two runs at once share no port, whatever addresses the scenario names', async (t) => {
  const controllers = { a: { address: 'tcp://127.0.7.2:5555' }, b: { address: 'tcp://127.0.7.2:5555' } };
  const scenario = withTrouble('Trouble', { act: 'print', at: 0.5 }, { duration: '1s', controllers });
  const cwd = scratch(t, { 'scenario.json': scenario });
  const runs = await Promise.all(
    ['one', 'two'].map((out) => mirrorlab([...RUN, '--clock', 'real', '--out', out], { cwd })),
  );
  for (const { status, stdout, stderr } of runs) {
    t.is(status, 0, stderr);
    t.like(JSON.parse(stdout), { status: 'finished', steps: 150 }, 'what a model prints stays out of the result');
    t.regex(stderr, /chatter/);
  }
});

const faults = [
  ['crashes', 'exit', () => '^controller b crashed: its process exited with status 3$'],
  ['hangs', 'loop', (seconds) => `^controller b hangs .* for ${seconds} s$`],
];
for (const [what, act, message] of faults) {
  testWithProc(`a controller that ${what} ends the run, with its name and the results so far`, async (t) => {
    let child;
    const { result, seconds } = await withShortestTimeout(['a', 'b'], (seconds) => {
      const timeout = act === 'exit' ? '10min' : `${seconds}s`;
      const started = start(t, withTrouble('Trouble', { act, at: 1 }), ['--clock', 'real', '--timeout', timeout]);
      child = started.child;
      return started.ended;
    });
    t.like(result, { exitStatus: 1, status: 'failed', violations: [{ name: 'interrupted', place: 'b' }] });
    t.regex(result.violations[0].message, new RegExp(message(seconds)));
    t.true(result.signals['view.value'].samples > 0 && result.simulatedSeconds <= 1);
    t.deepEqual(await survivorsOf(child.pid), []);
  });
}

test.serial("an error from a model's promise is one line, with its controller and its place", async (t) => {
  const cwd = scratch(t, { 'scenario.json': withTrouble('Trouble', { act: 'stray', at: 0.1 }) });
  const { status, stderr } = await mirrorlab([...RUN, '--clock', 'real'], { cwd });
  t.is(status, 1);
  t.regex(stderr, /^interrupted: controller b failed: .* outside any step: late \(\S*models\.js:\d+\)$/m);
  t.notRegex(stderr, /^ +at /m);
});

testWithProc('a controller that never starts ends the run, with its name', async (t) => {
  const result = await start(t, withTrouble('NonStarter', { act: 'loop' }), ['--timeout', '1s']).ended;
  t.like(result, { exitStatus: 1, status: 'failed', steps: 0 });
  t.regex(result.violations[0].message, /^controller [ab] (did not start|hangs).* 1 s$/);
});

testWithProc('a controller that waits for longer than the time-out does not hang', async (t) => {
  const { result } = await withShortestTimeout(['a', 'b'], (seconds) => {
    const scenario = wave('Sine', { duration: '300ms', faults: [{ at: 0, for: `${seconds + 1}s`, pause: 'a' }] });
    return start(t, scenario, ['--clock', 'real', '--timeout', `${seconds}s`]).ended;
  });
  t.like(result, { exitStatus: 0, status: 'finished' });
  t.true(result.controllers.b.stalls > 0);
});

for (const [whom, sign] of Object.entries({ 'the whole group': -1, 'the parent alone': 1 })) {
  testWithProc(`Ctrl-C to ${whom} keeps the results so far and leaves no process`, async (t) => {
    const { child, ended } = start(t, withTrouble('Trouble', { act: 'loop', at: 5 }));
    // Progress after that shows that the parent has results, which a busy machine might not give it in the last second.
    await said(child, /looping[^]*running: /);
    process.kill(sign * child.pid, 'SIGINT');
    const result = await ended;
    t.like(result, { exitStatus: 1, violations: [{ place: 'run', message: 'the run was interrupted' }] });
    t.true(result.steps > 0);
    t.deepEqual(await survivorsOf(child.pid), []);
  });
}

testWithProc('no child outlives a parent that is killed, not even one in an endless loop', async (t) => {
  const { child } = start(t, withTrouble('Trouble', { act: 'loop', at: 0 }), ['--timeout', '10min']);
  const [, looper] = await said(child, /looping in (\d+)/);
  t.true(groupOf(child.pid).includes(Number(looper)));
  child.kill('SIGKILL');
  t.deepEqual(await survivorsOf(child.pid), []);
});

test('what cannot run as processes is refused before any starts', async (t) => {
  const refuses = (scenario, options, message) =>
    t.throwsAsync(run(scenario, { transport: 'zeromq', ...options }), { name: 'InputError', message });
  const crowd = { duration: '1s', objects: { 'wave{i}': { type: 'Sine', count: 65, on: 'c{i}' } } };
  await refuses(wave('Sine'), { models: { Mine: Sine } }, /classes passed in code cannot reach another process/);
  await refuses(crowd, {}, /65 controllers, and the limit over ZeroMQ is 64/);
  await refuses(wave('Sine'), { timeoutSeconds: 0.1 }, /at least 1s/);
});
