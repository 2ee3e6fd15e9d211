// What a newcomer is told after a mistake that is easy to make.
import { join } from 'node:path';
import test from 'ava';
import { real, SimObject, z } from '../core/index.ts';
import { defineInvariant } from '../experiments/guarantees/api.ts';
import { pair, scratch, wave } from '../test-support/command-line.ts';
import { check } from './actions/check.ts';
import { compare } from './actions/compare.ts';
import { replay } from './actions/replay.ts';
import { run } from './actions/run.ts';
import { hintFor } from './hints.ts';
import { programFor } from './program.ts';
import { summaryOf } from './summary.ts';

class Idle extends SimObject {
  value = this.output(real);
  step() {}
}

const runOf = async (Mine, rest = {}) =>
  (await run(pair({ type: 'Mine' }, { duration: '200ms', ...rest }), { models: { Mine } })).result;

test('a flag that is a key, or belongs to another command, is told apart from a typo', async (t) => {
  for (const [line, hint] of [
    ['world.yaml', '(Did you mean mirrorlab run world.yaml?)'],
    ['net door.ts', '(Did you mean mirrorlab net analyse door.ts?)'],
    ['run w.yaml --duration 5s', '(To change a key of the scenario, write --set duration=VALUE)'],
    ['check w.yaml --loss=1%', '(To change a key of the scenario, write --set network.loss=VALUE)'],
    ['run w.yaml --pattern.sync free', '(To change a key of the scenario, write --set pattern.sync=VALUE)'],
    ['run w.yaml --seeds 3', '(--seeds is an option of compare, sweep)'],
    ['run w.yaml --jsno', undefined],
  ]) {
    const words = line.split(' ');
    const program = await programFor(words[0]);
    for (const command of [program, ...program.commands]) command.configureOutput({ writeErr: () => undefined });
    t.is(await hintFor(await t.throwsAsync(program.parseAsync(words, { from: 'user' })), words[0]), hint);
  }
});

test('another word for a key, a bare delay or a missing space is answered with what to write', async (t) => {
  const wave = (keys) => `objects: { wave: { type: Sine, ${keys} } }`;
  const beside = (line) => `${wave('on: a')}\n${line}`;
  for (const [text, reason] of [
    [wave('host: a'), 'unknown key "host"; did you mean "on"?'],
    ['objects: { wave: { class: Sine } }', 'unknown key "class"; did you mean "type"?'],
    [beside('hosts: [a]'), 'unknown key "hosts"; did you mean "controllers"?'],
    [beside('pattern: { type: gasp }'), 'unknown key "type"; did you mean "use"?'],
    [beside('faults: [{ pause: a, from: 1s }]'), 'unknown key "from"; did you mean "at"?'],
    [beside('faults: [{ pause: a, at: 1s, duration: 1s }]'), 'unknown key "duration"; did you mean "for"?'],
    [beside('network: 0.1s'), 'give a delay as { delay: 0.1s }'],
    [beside('network: ping.txt'), 'give a file as { trace: ping.txt }'],
    [beside('network: { delay:40ms }'), 'unknown key "delay:40ms"; put a space after the colon'],
    [wave('params: { period:4s }'), 'unknown parameter "period:4s"; put a space after the colon'],
  ]) {
    const file = join(scratch(t, { 'world.yaml': `duration: 2s\n${text}` }), 'world.yaml');
    t.is((await t.throwsAsync(run(file), { name: 'InputError' })).reason, reason);
  }
});

test("the help of a net's command has that command's examples alone", async (t) => {
  const draw = (await programFor('net')).commands[0].commands.find((command) => command.name() === 'draw');
  let help = '';
  draw.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  t.deepEqual(help.match(/^ {2}mirrorlab .*/gm), ['  mirrorlab net draw door.ts --out door.svg']);
});

test('a comparison names the patterns under which an invariant breaks', async (t) => {
  const onTime = defineInvariant({ run: ({ input }) => input('view.value').length > 15 });
  const scenario = wave('Sine', { duration: '400ms', network: { delay: '10ms' } });
  const { result } = await compare(scenario, {
    models: { onTime },
    patterns: ['gasp', 'snapshot', 'lockstep'],
    seeds: 1,
  });
  t.deepEqual(result.warnings, ['the rule "onTime" is broken under snapshot, lockstep']);
});

test('a comparison recommends a pattern under which an invariant breaks only if no other fits', async (t) => {
  const scenario = wave('Sine', { duration: '1s', network: { delay: '10ms' } });
  const chosenWith = async (holds) => {
    const options = { patterns: ['gasp', 'snapshot'], seeds: 1, maxError: 10 };
    const { result } = await compare(scenario, { ...options, models: { rule: defineInvariant({ run: holds }) } });
    return result.recommendation.pattern;
  };
  t.is(await chosenWith(() => false), 'snapshot');
  t.is(await chosenWith(({ input }) => input('view.value').length > 46), 'gasp');
});

test('a static of the wrong form is bad input, and the right form is shown', async (t) => {
  for (const [statics, message] of [
    [{ params: { speed: z.number() } }, /^static params of Mine must be a schema, as in z.object/],
    [{ needs: 'gpu' }, /^static needs of Mine must be a list/],
    [{ files: ['map'] }, /^static files of Mine must be a function for each/],
  ]) {
    await t.throwsAsync(runOf(Object.assign(class extends Idle {}, statics)), { name: 'InputError', message });
  }
});

test('a class that is not exported is held to the same forms, as a part, a replica or an offspring', async (t) => {
  class Loose extends Idle {
    static override params = { speed: z.number() };
  }
  class Needy extends Idle {
    static override needs = 'gpu';
  }
  class Dated extends Idle {
    static override params = { safeParse: (data) => ({ success: true, data }), _def: {} };
  }
  class Plain {
    step() {}
  }
  for (const [Model, reason] of [
    [Loose, 'static params of Loose must be a schema, as in z.object'],
    [Dated, 'static params of Dated must be a schema, .* with the z of mirrorlab'],
    [Needy, 'static needs of Needy must be a list'],
    [Plain, 'METHOD\\(\\) takes a class that extends SimObject, not Plain$'],
    ['Sine', 'METHOD\\(\\) takes a class that extends SimObject, not "Sine"$'],
    [undefined, 'METHOD\\(\\) takes a class that extends SimObject, not undefined$'],
  ]) {
    for (const method of ['part', 'replica']) {
      class Whole extends Idle {
        inner = this[method](Model);
      }
      const message = new RegExp(`^objects.source: cannot make source: ${reason.replace('METHOD', method)}`);
      await t.throwsAsync(runOf(Whole), { name: 'InputError', message });
    }
    class Parent extends Idle {
      override step() {
        this.spawn(Model);
      }
    }
    const [{ message }] = (await runOf(Parent)).violations;
    t.regex(message, new RegExp(`^source failed at 0 s: ${reason.replace('METHOD', 'spawn')}`));
  }
});

test("what a model's schema or parser throws is bad input, with its place", async (t) => {
  const folder = scratch(t, {
    'map.json': '{ "walls": ',
    'mine.ts': `import { SimObject, z } from 'mirrorlab';
      export class Maze extends SimObject { static files = { map: (text) => JSON.parse(text) }; step() {} }
      export class Fussy extends SimObject { static params = z.object({}).refine((p) => p.size.x > 0); step() {} }`,
  });
  const refused = (object, message) =>
    t.throwsAsync(run({ duration: '1s', models: 'mine.ts', objects: { object } }, { folder }), {
      name: 'InputError',
      message,
    });
  await refused(
    { type: 'Maze', params: { map: 'map.json' } },
    /^objects.object.params.map: .*map.json: Unexpected end/,
  );
  await refused({ type: 'Fussy' }, /mine.ts:3: Cannot read properties of undefined/);
});

test('what cannot be made during a run is named once, with one line of the model', async (t) => {
  const made = `import { real, SimObject, z } from 'mirrorlab';
    export class Shell extends SimObject { static params = z.object({ n: z.int().default(1) }); aim = this.input(real); step() {} }
    export class Dud extends SimObject { constructor() { super(); throw new Error('damp'); } step() {} }
    export class Crate extends SimObject { dud = this.part(Dud); step() {} }`;
  for (const [members, message] of [
    ['step() { this.spawn(Dud); }', 'cannot make gun#1: damp (mine.ts:3)'],
    ['step() { this.spawn(Crate); }', 'cannot make gun#1.dud: damp (mine.ts:3)'],
    [
      'step() { this.spawn(Shell, { rate: 0 }); }',
      'cannot make gun#1: a rate is a number of steps a second from 0.000001 to 1000000, not 0 (mine.ts:5)',
    ],
    ["step() { this.spawn(Shell, { params: { n: 'x' } }); }", 'gun#1.params.n: expected a number, not "x" (mine.ts:5)'],
    [
      "step() { this.spawn(Shell, { inputs: { am: 'a.b' } }); }",
      'gun#1.inputs.am: unknown input "am"; did you mean "aim"? (mine.ts:5)',
    ],
    [
      "step() { this.spawn(Shell, { inputs: { aim: 'gum.b' } }); }",
      'gun#1.inputs.aim: unknown object "gum"; did you mean "gun"? (mine.ts:5)',
    ],
    ['copy = this.replica(Dud); step() {}', 'cannot make Dud@main: damp (mine.ts:3)'],
    [
      "copy = this.replica(Shell, { params: { n: 'x' } }); step() {}",
      'Shell@main.params.n: expected a number, not "x"',
    ],
    [
      "copy = this.replica(Shell, { inputs: { aim: 'gum.b' } }); step() {}",
      'Shell@main: unknown object "gum"; did you mean "gun"?',
    ],
  ]) {
    const folder = scratch(t, { 'mine.ts': `${made}\nexport class Gun extends SimObject { ${members} }` });
    const { result } = await run({ duration: '1s', models: 'mine.ts', objects: { gun: { type: 'Gun' } } }, { folder });
    t.is(result.violations[0].message.replace(/\(\S*mine/g, '(mine'), `gun failed at 0 s: ${message}`);
  }
});

test('an input that never had a value gets a warning, unless a wildcard took it in', async (t) => {
  t.deepEqual((await runOf(Idle)).warnings, [
    'view.value never had a value: an input needs a source that calls set(), and is in reach',
  ]);
  t.deepEqual((await runOf(Idle, { watch: '*' })).warnings, []);
});

test('a model that draws its own random numbers gets a warning', async (t) => {
  const { random } = Math;
  class Noisy extends Idle {
    override step() {
      this.value.set(Math.random());
    }
  }
  t.deepEqual((await runOf(Noisy)).warnings, [
    'a model uses Math.random(), so another run may differ; its step has random() and time',
  ]);
  t.is(Math.random, random);
});

test('what is no option of an output gets a warning', async (t) => {
  for (const [options, shown] of [
    [0, '0'],
    [{ default: 0 }, '"default"'],
  ]) {
    class Hopeful extends Idle {
      level = this.output(real, options);
    }
    t.regex(
      (await runOf(Hopeful)).warnings[0],
      new RegExp(`^the option ${shown} of source.level has no effect: .*initial`),
    );
  }
});

test('a model that assigns to an output gets one warning, however many objects it has', async (t) => {
  class Careless extends Idle {
    level = this.output(real, { initial: 0 });
    override step({ time }) {
      this.value.set(time);
      this.level = time;
    }
  }
  t.deepEqual((await runOf(Careless)).warnings, [
    'Careless assigns to its output level, which no reader sees: write this.level.set(…)',
  ]);
  const objects = { 'one{i}': { type: 'Careless', count: 3, on: 'site{i}' } };
  const { result, notes } = await run({ duration: '200ms', objects }, { models: { Careless } });
  t.is(result.warnings.length, 1);
  t.deepEqual(notes, []);
});

test('a model may swap its outputs, let go of one, or give one the name of a field', async (t) => {
  class Juggler extends Idle {
    front = this.output(real);
    back = this.output(real);
    once = this.output(real);
    port = this.output(real, { name: 'level' });
    level = 1;
    override step() {
      this.value.set(1);
      [this.front, this.back, this.once] = [this.back, this.front, null];
    }
  }
  for (const duration of ['20ms', '40ms']) {
    t.deepEqual((await runOf(Juggler, { duration, watch: '*' })).warnings, []);
  }
});

test('events for a class with no onEvent get one warning', async (t) => {
  class Sender extends Idle {
    override step() {
      this.value.set(1);
      this.send(this.find(Deaf), 'hit');
    }
  }
  class Deaf extends Idle {}
  class Listening extends Deaf {
    onEvent() {}
  }
  const warningsWith = async (type) => {
    const objects = { gun: { type: 'Sender' }, 'target{i}': { type, count: 2 } };
    return (await run({ duration: '200ms', objects }, { models: { Sender, Deaf, Listening } })).result.warnings;
  };
  t.deepEqual(await warningsWith('Deaf'), ['Deaf has no onEvent(), so the events that it is sent have no effect']);
  t.deepEqual(await warningsWith('Listening'), []);
});

test('an event goes to names, not to a class', async (t) => {
  class Sender extends Idle {
    override step() {
      this.send(Idle, 'hit');
    }
  }
  t.regex((await runOf(Sender)).violations[0].message, /send\(\) takes names, not a class: find\(\)/);
});

test('a parameter with a unit and no schema to read it gets a warning, from a check too', async (t) => {
  class Patient extends Idle {
    static override params = z.object({ wait: z.string() });
  }
  const options = { models: { Idle, Patient }, runs: 1, workers: 0 };
  const scenario = (type, wait) => ({ duration: '100ms', objects: { one: { type, params: { wait } } } });
  for (const action of [run, check]) {
    const { warnings } = (await action(scenario('Idle', '1.5s'), options)).result;
    t.regex(warnings.join(), /^Idle gets its parameter wait as a text, unit and all: give it static params/);
  }
  for (const fine of [scenario('Idle', 1.5), scenario('Idle', '2nd'), scenario('Patient', '1s')]) {
    t.deepEqual((await run(fine, options)).result.warnings, []);
  }
});

test('the folder of a check is not replayed, and its counterexample is named', async (t) => {
  await t.throwsAsync(replay(scratch(t, { 'counterexample.yaml': wave('Sine') })), {
    message: /it is that of a check, so run \S*counterexample\.yaml$/,
  });
});

test('a file of models with no ending, or the wrong one, is answered with its name', async (t) => {
  const folder = scratch(t, { 'mine.ts': 'export {};' });
  const runWith = (models) => run({ ...wave('Sine'), models }, { folder });
  for (const file of ['mine', './mine.js']) {
    await t.throwsAsync(runWith(file), { message: /there is no such file; did you mean \S*mine\.ts\?$/ });
  }
  await t.throwsAsync(runWith('yours'), { message: /yours: there is no such file$/ });
});

test('objects are found by their class, not by its name', async (t) => {
  class Seeker extends Idle {
    override step() {
      this.find('Sine');
    }
  }
  t.regex((await runOf(Seeker)).violations[0].message, /find\(\) takes a class, not "Sine"/);
});

test('a run that measures nothing says how to', async (t) => {
  const summaryWith = async (set) => summaryOf((await run(wave('Sine', { duration: '200ms' }), { set })).result);
  t.regex(await summaryWith({ 'objects.view': null }), /no error was measured: name an input under watch/);
  t.notRegex(await summaryWith({}), /no error was measured/);
});
