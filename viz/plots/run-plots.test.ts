import test from 'ava';
import { generatedController, generatedRun, generatedSignal, sine } from '../test-support/generated-run.ts';
import { panelRange } from './axis.ts';
import { runPlots } from './run-plots.ts';

const plotsOf = (signal) => runPlots(generatedRun([signal])).signals[0];
const largestStep = (values) =>
  Math.max(...[...values].slice(1).map((value, row) => Math.abs(value - values.at(row)) || 0));
const still = () => 0;

test('an angle passing ±π draws no jump', (t) => {
  const spin = (seconds) => ((3 * seconds) % (2 * Math.PI)) - Math.PI;
  const { plot } = plotsOf(generatedSignal('wheel', { '': spin }, { type: 'angle' }));
  for (const { values } of plot.panels[0].lines) t.true(largestStep(values) < 0.07);
});

test('a quaternion changing sign draws no jump, and has no path', (t) => {
  const sign = (seconds) => (seconds % 2 < 1 ? 1 : -1);
  const parts = { x: (s) => sign(s) * Math.sin(s), y: still, z: still, w: (s) => sign(s) * Math.cos(s) };
  const signal = generatedSignal('head', parts, { type: 'quaternion' });
  const { plot, path } = plotsOf(signal);
  for (const { values } of plot.panels.slice(0, 4).flatMap(({ lines }) => lines)) t.true(largestStep(values) < 0.03);
  t.is(path, undefined);
  t.true(largestStep(signal.real[0]) > 1, 'the run itself is left as it was');
});

test('a path is seen along whichever of y and z varies less', (t) => {
  t.is(plotsOf(generatedSignal('robot', { x: sine, y: sine, z: still })).path.yTitle, 'y');
  t.is(plotsOf(generatedSignal('player', { x: sine, y: still, z: sine })).path.yTitle, 'z');
  t.is(plotsOf(generatedSignal('colour', { r: sine, g: sine, b: sine })).path, undefined);
});

test('texts become named steps, with a gap where a read had none', (t) => {
  const words = Array.from({ length: 500 }, (_, row) => (row < 250 ? 'idle' : 'run'));
  const [panel] = plotsOf(generatedSignal('state', {}, { texts: { real: words, estimated: words } })).plot.panels;
  t.like(panel, { levels: ['idle', 'run'], stepped: true });
  t.deepEqual(
    [0, 100, 300].map((row) => panel.lines[1].values.at(row)),
    [NaN, 0, 1],
  );
});

test('of many signals, the blamed and the worst are plotted', (t) => {
  const signals = Array.from({ length: 30 }, (_, size) => generatedSignal(`s${size}`, { '': (s) => size * sine(s) }));
  const violations = [{ name: 'expect', time: null, place: 's3', message: '' }];
  const plotted = runPlots(generatedRun(signals, { result: { violations } })).signals.map(({ signal }) => signal.name);
  t.deepEqual(plotted, ['s3', 's29', 's28', 's27', 's26', 's25', 's24', 's23']);
});

test('a stall is as wide as it lasted in host time, and its fault covers the steps run meanwhile', (t) => {
  const b = generatedController('b');
  b.startSeconds = b.timeSeconds.map((seconds) => (seconds >= 3.2 ? Math.max(seconds, 5) : seconds));
  b.stalledMs[160] = 1800;
  const faults = [{ label: 'partition', fromSeconds: 3, untilSeconds: 5 }];
  const plots = runPlots(generatedRun(undefined, { controllers: [b], faults }));
  const [stalled, sent] = plots.controllers.plot.panels;
  const area = ({ lines }) =>
    lines[0].values.slice(0, -1).reduce((sum, value) => sum + value) * plots.controllers.binSeconds;
  t.is(Math.max(...stalled.lines[0].values), 100);
  t.is(area(stalled).toFixed(6), '180.000000');
  t.is(area(sent).toFixed(6), '30.000000');
  t.deepEqual(stalled.bands[0].seconds, [3, 5]);
  t.deepEqual(plots.signals[0].plot.panels[0].bands[0].seconds, [3, 3.2]);
});

test('a fault that a controller sat out still shows on its signals', (t) => {
  const b = generatedController('b');
  b.startSeconds = b.timeSeconds.map((seconds) => (seconds >= 3 ? seconds + 3 : seconds));
  const faults = [{ label: 'partition', fromSeconds: 4, untilSeconds: 5 }];
  const { plot } = runPlots(generatedRun(undefined, { controllers: [b], faults })).signals[0];
  t.deepEqual(plot.panels[0].bands[0].seconds, [3, 3.02]);
});

test('a controller that falls behind the clock gets a panel that shows by how much', (t) => {
  const [loner, slow] = [generatedController('loner'), generatedController('slow')];
  const behindOf = () =>
    runPlots(generatedRun([], { controllers: [loner, slow] })).controllers.plot.panels.find(({ yTitle }) =>
      yTitle.startsWith('Behind'),
    );
  t.is(behindOf(), undefined);
  slow.startSeconds = slow.timeSeconds.map((seconds) => 2 * seconds);
  const { timeSeconds, lines } = behindOf();
  const at = (seconds) => lines.map(({ values }) => values[timeSeconds.indexOf(seconds)]);
  t.deepEqual(
    [at(0), at(8), at(16)],
    [
      [0, 0],
      [0, 4],
      [NaN, 8],
    ],
  );
});

test('the lines of a blocked run end where it did', (t) => {
  const controllers = [generatedController('b', { seconds: 3 })];
  const { plot } = runPlots(generatedRun([], { controllers, result: { status: 'blocked' } })).controllers;
  const [{ timeSeconds, lines }] = plot.panels;
  t.deepEqual(plot.seconds, [0, 3.6]);
  t.is(timeSeconds[lines[0].values.findLastIndex(Number.isFinite)], 3);
});

test('the overview runs down its left column, then its right', (t) => {
  const { overview } = runPlots(generatedRun([...'abcde'].map((name) => generatedSignal(name))));
  t.is(overview.panels.map(({ title }) => title).join(''), 'adbec');
});

test('an error in the warm-up sets the scale only when nothing else is in view', (t) => {
  const signal = generatedSignal('view.value');
  signal.error[10] = 100;
  const error = runPlots(generatedRun([signal], { warmupSeconds: 1 })).signals[0].plot.panels[1];
  t.true(panelRange(error)[1] < 1);
  t.true(panelRange(error, 0, 40)[1] > 100);
});
