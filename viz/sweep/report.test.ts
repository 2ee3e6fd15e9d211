import test from 'ava';
import * as vega from 'vega';
import { compile } from 'vega-lite';
import { combinations } from '../../experiments/sweep/axes.ts';
import { layoutOf } from './layout.ts';
import { tabulated } from './quantities.ts';
import { joined } from '../test-support/files.ts';
import { renderSweepReport } from './report.ts';
import { readingNotes } from './summary.ts';
// For its widths of text, which a specification does not hold.
import '../figures/vega.ts';

/** A sweep whose RMSE is the index of its cell. The second cell has none. */
function resultOf(vary) {
  const axes = Object.entries(vary).map(([path, values]) => ({ path, values }));
  const cells = combinations(Object.values(vary)).map((values, mean) => {
    const measures = mean === 1 ? {} : { rmse: { mean, low: mean - 0.25, high: mean + 0.25 } };
    return { values, runs: 2, failures: 0, measures, ownMeasures: {} };
  });
  return { name: 'grid', status: 'passed', axes, seeds: [1, 2], rows: [], cells, warnings: [], inputs: [] };
}
const render = async (vary) =>
  joined(await renderSweepReport(resultOf(vary), { command: 'mirrorlab sweep', commandFor: () => '' }));

test('the first key of amounts goes across, sorted and in one unit', (t) => {
  const { across, second, cellAt } = layoutOf(resultOf({ pattern: ['a', 'b'], fixed: [1], delay: ['500ms', 0, '1s'] }));
  t.like(across, { title: 'delay (ms)', scale: 'linear', levels: [{ amount: 0 }, { amount: 500 }, { amount: 1000 }] });
  t.deepEqual(cellAt([across.levels[0], second.levels[1]]).values, ['b', 1, 0]);
  t.is(layoutOf(resultOf({ loss: ['0.1%', '1%', '10%'] })).across.scale, 'log');
  t.is(layoutOf(resultOf({ loss: ['1%', '50%', '100%'] })).across.scale, 'linear');
  t.is(layoutOf(resultOf({ fixed: [1] })), undefined);
});

test('it says whose errors they are only if it shows any', (t) => {
  const result = { ...resultOf({ delay: ['1ms'] }), seeds: [1], rows: [{ signal: 'view.value', status: 'finished' }] };
  t.deepEqual(readingNotes(result), ['Errors are those of view.value.']);
  t.deepEqual(readingNotes(result, ['stalledMs']), []);
});

const grids = {
  'one key': { delay: ['1ms', '2ms', '3ms'] },
  'names only': { network: ['if', { delay: '1ms' }, '=A1'], pattern: ['toString', '<script>"x"'] },
  'three keys': { loss: ['0.1%', '1%', '10%'], delay: ['1ms', '2ms'], pattern: ['a', 'b', 'c'] },
};
for (const [what, vary] of Object.entries(grids)) {
  test(`${what}: each specification draws its own figure from its own data file`, async (t) => {
    const files = await render(vary);
    const names = ['lines-rmse', ...(Object.keys(vary).length > 1 ? ['map-rmse'] : [])];
    t.is(files.size, 1 + 4 * names.length);
    t.false(files.get('report.html').includes('<script>"x"'));
    for (const name of names) {
      const loader = { ...vega.loader(), load: async (url) => files.get(`plots/${url}`) };
      const { spec } = compile(JSON.parse(files.get(`plots/${name}.vl.json`)));
      const svg = await new vega.View(vega.parse(spec), { renderer: 'none', loader }).toSVG();
      const withoutIds = (text) => text.replace(/gradient_\d+/g, '');
      t.is(withoutIds(svg), withoutIds(files.get(`plots/${name}.svg`)));
      t.notRegex(svg, /NaN|undefined/);
    }
  });
}

test('large amounts are written out, with their thousands apart', async (t) => {
  const svg = (await render({ size: [2e4, 2e5, 2e6] })).get('plots/lines-rmse.svg');
  t.deepEqual(svg.match(/(?<=>)2[\d,e]{2,}(?=<)/g), ['20,000', '200,000', '2,000,000']);
});

test("a model's measure is asked for by its name, its heading, or its name without the unit", (t) => {
  const cell = {
    measures: {},
    ownMeasures: { 'flow (vehicles/h)': { mean: 7 }, 'gap (m)': { mean: 1 }, 'gap (s)': { mean: 2 } },
  };
  const asked = ['flow (vehicles/h)', 'flow_vehicles_h', 'flow', 'gap'].map((name) => `measure-${name}`);
  t.deepEqual(
    tabulated({ cells: [cell] }, asked).map((quantity) => quantity.of(cell)?.mean),
    [7, 7, 7, undefined],
  );
});

test('the data of a plot are the means and intervals of the cells', async (t) => {
  const files = await render({ pattern: ['a', '=b'], delay: ['2s', '500ms'] });
  t.deepEqual(files.get('plots/lines-rmse.csv').trim().split('\n'), [
    'panel,line,column,x,mean,low,high,runs,failures,delay,pattern',
    '0,0,0,0.5,,,,2,0,500ms,a',
    '0,0,1,2,0,-0.25,0.25,2,0,2s,a',
    `0,1,0,0.5,3,2.75,3.25,2,0,500ms,"'=b"`,
    `0,1,1,2,2,1.75,2.25,2,0,2s,"'=b"`,
  ]);
});
