import test from 'ava';
import * as vega from 'vega';
import { compile } from 'vega-lite';
import * as report from './report.ts';
import { joined } from './test-support/files.ts';
import { generatedRun, generatedSignal, sine } from './test-support/generated-run.ts';
import { AWKWARD, awkwardRun, ODD_RUNS } from './test-support/odd-runs.ts';
// For its widths of text, which a specification does not hold.
import './figures/vega.ts';

const command = 'mirrorlab run generated.yaml';
const withoutScripts = (page) => page.replace(/<script[^]*?<\/script>/g, '');
const renderReport = async (run, options) => joined(await report.renderReport(run, options));
const walk = () =>
  generatedRun([generatedSignal('view.value', { x: sine, y: Math.cos, z: () => 1 }, { jumpsSeconds: [4] })], {
    warmupSeconds: 1,
    faults: [{ label: 'partition', fromSeconds: 2, untilSeconds: 3 }],
  });

test('a report is a page that links to four files for each plot, and to nothing outside', async (t) => {
  const files = await renderReport(walk(), { command });
  const plotFiles = ['signal-view.value', 'path-view.value', 'controllers'].flatMap((name) =>
    ['svg', 'png', 'csv', 'vl.json'].map((extension) => `plots/${name}.${extension}`),
  );
  t.deepEqual([...files.keys()].sort(), ['report.html', ...plotFiles].sort());
  const page = files.get('report.html');
  t.deepEqual(
    Array.from(page.matchAll(/(?:src|href)="([^#].*?)"/g), (match) => match[1]),
    plotFiles,
  );
  for (const text of [command, '0123456789abcdef', '<svg']) t.true(page.includes(text), text);
  t.is(Buffer.from(files.get('plots/controllers.png')).toString('latin1', 1, 4), 'PNG');
});

test('a repeated run gives the same bytes, however long it took', async (t) => {
  const slower = walk();
  slower.result.timing = { wallSeconds: 9, stepsPerSecond: 111 };
  t.deepEqual(await renderReport(slower, { command }), await renderReport(walk(), { command }));
});

test('each spec, with the data beside it, draws its SVG without a warning', async (t) => {
  for (const run of [walk(), awkwardRun()]) {
    const files = await renderReport(run, { command });
    for (const path of [...files.keys()].filter((path) => path.endsWith('.vl.json'))) {
      const logger = vega.logger(vega.Warn, undefined, (_method, _level, words) => t.fail([...words].join(' ')));
      const loader = Object.assign(vega.loader(), { load: async (url) => files.get(`plots/${url}`) });
      const { spec } = compile(JSON.parse(files.get(path)), { logger });
      const svg = await new vega.View(vega.parse(spec), { renderer: 'none', loader, logger }).toSVG();
      t.is(svg, files.get(path.replace('vl.json', 'svg')), path);
    }
  }
});

test("users' text stays text in the page, the figures, the data and the file names", async (t) => {
  const files = await renderReport(awkwardRun(), { command: AWKWARD });
  for (const [path, content] of files) {
    t.regex(path, /^(report\.html|plots\/\w[\w.-]*)$/);
    if (/\.(html|svg)$/.test(path)) t.false(content.includes('<b '), path);
    if (path.endsWith('.csv')) t.regex(content, /^series,time_s,value\n([a-z][\w.-]*,[\d.e-]+,[\d.e-]*\n)+$/);
  }
  t.is(files.get('report.html').match(/<\/script/g).length, 2);
  for (const word of ['constructor', '__proto__']) t.true(files.get('plots/signal-text.svg').includes(word), word);
});

test('an hour at 144 Hz is thinned, says so, and keeps its one spike', async (t) => {
  const spiky = (seconds) => (seconds === 2000 ? 77 : sine(seconds));
  const signal = generatedSignal('view.value', { '': spiky }, { seconds: 3600, rateHz: 144 });
  const files = await renderReport(generatedRun([signal], { durationSeconds: 3600 }), { command });
  t.true(files.get('plots/signal-view.value.csv').includes('\nreal,2000,77\n'));
  t.true(files.get('report.html').length < 9e6);
  t.true(files.get('report.html').includes('too long for the page'));
});

for (const [title, [make, words]] of Object.entries(ODD_RUNS)) {
  test(`the report explains ${title}`, async (t) => {
    const page = withoutScripts((await renderReport(make(), { command })).get('report.html'));
    t.true(words.test(page));
    t.is(/.{0,60}(NaN|undefined|Infinity|null).{0,20}/.exec(page)?.[0], undefined);
  });
}
