import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import test from 'ava';
import { chromium } from 'playwright-core';
import { chromiumPath, testWithChromium } from '../../test-support/requirements.ts';
import { renderReport } from '../report.ts';
import { joined } from '../test-support/files.ts';
import { generatedRun, generatedSignal, sine } from '../test-support/generated-run.ts';
import { awkwardRun, ODD_RUNS } from '../test-support/odd-runs.ts';

let browser;
test.after.always(() => browser?.close());

/** Opens the page alone in an empty folder. The test fails on any error, and on any request but the page's own. */
async function open(t, run, { focusSeconds, ...pageOptions } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'mirrorlab-report-'));
  t.teardown(() => rmSync(folder, { recursive: true }));
  const url = pathToFileURL(join(folder, 'report.html'));
  writeFileSync(url, joined(await renderReport(run, { command: 'mirrorlab run', focusSeconds })).get('report.html'));

  browser ??= await chromium.launch({ executablePath: chromiumPath });
  const page = await browser.newPage({ viewport: { width: 1100, height: 1800 }, ...pageOptions });
  t.teardown(() => page.close());
  page.on('console', (message) => t.fail(message.text()));
  page.on('pageerror', (error) => t.fail(error.stack));
  page.on('request', (request) => t.is(request.url(), url.href));
  await page.goto(url.href);
  // Charts fit themselves to their boxes in the first frame, which may come after the page has loaded.
  if (pageOptions.javaScriptEnabled !== false) {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }
  return page;
}

const zoomOf = (page) => page.locator('#zoom-range').textContent();
const pictures = (page) => page.locator('canvas').evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));

/** Moves the mouse a share of the way across the first panel. */
async function pointAt(page, share) {
  const { x, y, width } = await page.locator('.u-over').first().boundingBox();
  await page.mouse.move(x + share * width, y + 20, { steps: 3 });
}

testWithChromium('dragging zooms every plot, the cursor reads values, and a double click resets', async (t) => {
  const page = await open(t, generatedRun([generatedSignal('view.value', { x: (s) => 2 * s, y: sine, z: () => 1 })]));
  const whole = await pictures(page);
  t.is(whole.length, 8);

  await pointAt(page, 0.2);
  await page.mouse.down();
  await pointAt(page, 0.4);
  await page.mouse.up();
  t.regex(await zoomOf(page), /^(1\.99|2\.0[01]) – (3\.99|4\.0[01]) s$/);
  (await pictures(page)).forEach((picture, at) => t.true(picture !== whole[at], `canvas ${at} is redrawn`));

  await pointAt(page, 0.5);
  const readouts = await page.locator('.readout').allTextContents();
  t.is(readouts[0], '3 s · Real 6 · Estimated 5.8');
  t.is(readouts[4], '3 s · Age 100');
  t.true(await page.locator('.dot').first().isVisible());

  await page.locator('.u-over').first().dblclick();
  t.regex(await zoomOf(page), /Drag/);
  (await pictures(page)).forEach((picture, at) => t.true(picture === whole[at], `canvas ${at} is as it was`));
});

testWithChromium('the page opens on the moment asked for, and the buttons move the zoom', async (t) => {
  const page = await open(t, generatedRun(), { focusSeconds: 5 });
  t.is(await zoomOf(page), '4.00 – 6.00 s');
  for (const name of ['Later', 'Zoom in']) await page.getByRole('button', { name }).click();
  t.is(await zoomOf(page), '5.50 – 6.50 s');
  await page.getByRole('button', { name: 'Reset' }).click();
  t.regex(await zoomOf(page), /Drag/);
});

testWithChromium("users' text shows as text, and a violation's time zooms to it", async (t) => {
  const page = await open(t, awkwardRun());
  t.is(await page.locator('#bold').count(), 0);
  t.regex(await page.locator('h1').textContent(), /^=<\/script><b id="bold">/);
  await page.getByRole('button', { name: '7 s' }).click();
  t.is(await zoomOf(page), '6.00 – 8.00 s');
});

testWithChromium('without scripts the figures show instead', async (t) => {
  const page = await open(t, generatedRun(), { javaScriptEnabled: false });
  t.true(await page.locator('noscript svg').first().isVisible());
});

for (const [title, [make]] of Object.entries(ODD_RUNS)) {
  testWithChromium(`a phone draws ${title} within its width`, async (t) => {
    const page = await open(t, make(), { viewport: { width: 380, height: 800 } });
    t.is(await page.locator('.drawing:not(:has(canvas))').count(), 0);
    t.is(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  });
}
