import { join } from 'node:path';
import test from 'ava';
import { chromium } from 'playwright-core';
import { replay } from 'mirrorlab';
import { scratch } from '../../../test-support/command-line.ts';
import { chromiumPath, testWithChromium } from '../../../test-support/requirements.ts';
import { served } from '../../../test-support/viewer-pages.ts';
import { motionEnd } from '../../test-support/motion-end.ts';
import { wedgeGlb } from '../../test-support/wedge.ts';

const PATIENCE_MS = 60_000;
const LOOK_INTERVAL_MS = 100;
const MARKUP = '<b id="bold">&amp;';
const CRATE = {
  type: 'Marker',
  on: 'server',
  params: { position: [0, 0.25, 0], geometry: { kind: 'box', size: [0.5, 0.5, 0.5], colour: '#00c000' } },
  interactive: true,
};
const FLOOR = { type: 'Marker', on: 'server', params: { geometry: { kind: 'plane', width: 1.4, depth: 1.4 } } };
const SETTING = { duration: '1s', pattern: { sync: 'free', estimate: 'hold' }, seats: { count: 2 } };

let browser;
test.after.always(() => browser?.close());

/** The test fails on any error, which includes anything that the page's security policy blocks. */
async function open(t, { url }, { prepare, ...options } = {}) {
  browser ??= await chromium.launch({ executablePath: chromiumPath });
  // Small, and with no shadows, since WebGL is drawn in software here.
  const page = await browser.newPage({ viewport: { width: 760, height: 480 }, ...options });
  t.teardown(() => page.close());
  page.setDefaultTimeout(PATIENCE_MS);
  await page.addInitScript(() => sessionStorage.setItem('mirrorlab.shadows', 'false'));
  if (prepare) await page.addInitScript(prepare);
  page.on('console', (message) => message.type() === 'error' && t.fail(message.text()));
  page.on('pageerror', (error) => t.fail(error.stack));
  await page.goto(url);
  return page;
}

/** Where an object is drawn: its label is anchored on its origin. */
async function placeOf(page, name, pane = 0) {
  // Found and measured at once, since the next frame may give the element to another label.
  const find = ([name, pane]) => {
    const labels = [...(document.querySelectorAll('.labels')[pane]?.children ?? [])];
    const label = labels.find((each) => each.textContent === name && each.checkVisibility());
    return label?.getBoundingClientRect().toJSON();
  };
  const { x, y } = await until(() => page.evaluate(find, [name, pane]), Boolean);
  return { x, y };
}

async function until(read, isRight) {
  for (const endMs = Date.now() + PATIENCE_MS; ;) {
    const value = await read();
    if (isRight(value)) return value;
    if (Date.now() > endMs) throw new Error(`${JSON.stringify(value)} never came to pass ${isRight}`);
    await new Promise((resolve) => setTimeout(resolve, LOOK_INTERVAL_MS));
  }
}

async function secondsOn(page) {
  const [minutes, seconds] = (await page.getByRole('timer').textContent()).split(':');
  return 60 * minutes + Number(seconds);
}

async function pause(...pages) {
  await pages[0].getByRole('button', { name: 'Pause' }).click();
  for (const page of pages) await page.getByRole('button', { name: 'Play' }).waitFor();
}

async function colourAt(page, { x, y }) {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data];
    },
    [...png],
  );
}

const factsOn = (page) => page.locator('aside .facts');

/** In the page. A camera that nobody has moved follows the world's bounds, and would shift what is aimed at. */
const withFixedCamera = () => sessionStorage.setItem('mirrorlab.camera', '[[0.9, 2.1, 3], [0, 0.25, 0]]');

testWithChromium('one page drags, the other sees it after the injected delay, and the replay matches', async (t) => {
  const out = join(scratch(t), 'sitting');
  const sitting = await served(t, { ...SETTING, name: MARKUP, objects: { crate: CRATE, floor: FLOOR } }, { out });
  const ann = await open(t, sitting, { prepare: withFixedCamera });
  await ann.getByLabel('Your name').fill(MARKUP);
  await ann.keyboard.press('Tab');
  const bob = await open(t, sitting, { prepare: withFixedCamera });
  // Names take room in the header, which may take it from the canvas.
  await bob.locator('.others').getByText(MARKUP).waitFor();
  await ann.locator('.others .person').waitFor();
  await Promise.all([ann, bob].map(motionEnd));
  const [grip, rest] = [await placeOf(ann, 'crate'), await placeOf(bob, 'crate')];
  await bob.getByRole('slider', { name: 'Delay' }).fill('200');

  await ann.mouse.move(grip.x, grip.y);
  await ann.mouse.down();
  await factsOn(ann).getByText(MARKUP).waitFor();
  await placeOf(bob, MARKUP);
  await pause(bob, ann);
  await ann.mouse.move(grip.x + 60, grip.y);
  // Its answer shows that the server has had the move, which went before it.
  await ann.getByLabel('Speed').selectOption('2');
  await until(
    () => bob.getByLabel('Speed').inputValue(),
    (speed) => speed === '2',
  );

  const movedSeconds = await secondsOn(bob);
  let seconds = movedSeconds;
  while ((await placeOf(bob, 'crate')).x < rest.x + 30 && seconds < movedSeconds + 1) {
    await bob.getByRole('button', { name: 'Step' }).dispatchEvent('click');
    seconds = await until(
      () => secondsOn(bob),
      (now) => now > seconds,
    );
  }
  const delay = seconds - movedSeconds;
  t.true(delay > 0.2 && delay < 0.35, `seen after ${delay} s`);
  // Her page may draw later than his.
  await until(
    () => secondsOn(ann),
    (now) => now >= seconds,
  );
  t.true(Math.abs((await placeOf(ann, 'crate')).x - grip.x - 60) < 10, 'the crate keeps under the mouse');
  await ann.mouse.up();

  t.is(await bob.locator('h1').textContent(), MARKUP);
  t.is(await bob.locator('.others').textContent(), MARKUP);
  t.is((await bob.locator('#bold').count()) + (await ann.locator('#bold').count()), 0);

  await bob.getByLabel('Your name').fill('bob');
  await bob.keyboard.press('Tab');
  await bob.reload();
  await bob.getByText('200 ms').waitFor();
  t.is(await until(() => bob.getByLabel('Site shown', { exact: true }).inputValue(), Boolean), 'seat2');
  await ann.locator('.others').getByText('bob').waitFor();

  await bob.close();
  await sitting.end();
  await ann.getByText('The server has stopped').waitFor();
  t.like(await replay(out, { out: join(scratch(t), 'again') }), { matches: true, complete: true });

  await ann.goto((await served(t, out)).url);
  await ann.getByLabel('Site shown', { exact: true }).selectOption('server');
  await ann.getByRole('button', { name: /Pause|Again/ }).waitFor();
  await ann.getByLabel('Selected object').fill('crate');
  const time = ann.getByRole('slider', { name: 'Time' });
  const realX = async () =>
    parseFloat((await ann.locator('.plot .reading').first().textContent()).slice('real'.length));
  await time.press('End');
  t.true((await until(realX, (x) => x > 0)) > 0.2);
  await time.press('Home');
  t.is(await until(realX, (x) => x === 0), 0);

  const emptiness = ann.getByText('Nothing here has a shape');
  t.false(await emptiness.isVisible());
  await ann.goto((await served(t, { ...SETTING, objects: { wave: { type: 'Sine' } } })).url);
  await emptiness.waitFor();
});

const LAMP = `import { Behaviour, Net, Shape, SimObject, Sound } from 'mirrorlab';
class Switch extends Net {
  off = this.place(1);
  on = this.place();
  flip = this.transition().take(this.off).after('100ms').put(this.on);
}
export class Lamp extends SimObject {
  shape = new Shape(this, {
    position: { x: -1.2, y: 0.3, z: 0 },
    geometry: { kind: 'sphere', radius: 0.3, name: '${MARKUP}' },
    coloured: ['${MARKUP}'],
  });
  sound = new Sound(this);
  behaviour = new Behaviour(this, Switch);
  step(step) {
    this.shape.colourNode('${MARKUP}', this.behaviour.net.count('on') ? '#ff0000' : '#000000');
    this.sound.play(step, (time) => (time * 200) % 1 - 0.5);
  }
}`;

/** In the page: a gamepad that the test can tilt for a number of readings, and a note of each sound that is started. */
function withDevices() {
  window.pad = { connected: true, mapping: 'standard', tilts: 0 };
  window.pad.buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
  navigator.getGamepads = () => [{ ...window.pad, axes: [window.pad.tilts-- > 0 ? 1 : 0, 0, 0, 0] }];
  AudioBufferSourceNode.prototype.start = function () {
    window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
  };
}

testWithChromium('a page draws and picks parts, shows a net, plays sound, and obeys every device', async (t) => {
  const wedge = { position: [1.3, 0.1, -0.6], geometry: { kind: 'gltf', file: 'wedge.glb', scale: 0.8 } };
  const objects = {
    crate: CRATE,
    lamp: { type: 'Lamp', on: 'server' },
    wedge: { type: 'Marker', on: 'server', params: wedge },
    eyes: { type: 'Visualisation', on: 'server', params: { viewpoints: { lamp: { position: [-1.2, 0.3, 3] } } } },
  };
  const scenario = { ...SETTING, models: ['lamp.ts'], objects };
  const folder = scratch(t, { 'lamp.ts': LAMP, 'wedge.glb': wedgeGlb(), 'room.json': scenario });
  const sitting = await served(t, join(folder, 'room.json'), { out: join(folder, 'out') });
  const page = await open(t, sitting, { prepare: withDevices, hasTouch: true });
  const canvas = page.locator('.world canvas');

  // The view may shift while the scene arrives, so a click counts only if the wedge is still where it was aimed at.
  const { facts } = await until(
    async () => {
      const aim = await placeOf(page, 'wedge');
      await page.mouse.click(aim.x - 12, aim.y + 4);
      const facts = await factsOn(page).textContent();
      const now = await placeOf(page, 'wedge');
      return { facts, hasShifted: now.x !== aim.x || now.y !== aim.y };
    },
    ({ facts, hasShifted }) => !hasShifted && facts.includes('Partleft wing'),
  );
  t.regex(facts, /^TypeMarker, owned by serverPartleft wing/);

  const lamp = await placeOf(page, 'lamp');
  await page.touchscreen.tap(lamp.x, lamp.y);
  await factsOn(page).getByText(MARKUP).waitFor();
  await page.locator('.nets .marked').getByText('on').waitFor();
  t.deepEqual(await page.locator('.nets .marked text').allTextContents(), ['on', '●']);
  await canvas.press('Escape');
  await page.locator('.nets').waitFor({ state: 'hidden' });
  await motionEnd(page);
  const [red, green] = await colourAt(page, await placeOf(page, 'lamp'));
  t.true(red > 150 && green < 50, `the lamp's red is ${red} and its green ${green}`);
  t.is(await page.locator('#bold').count(), 0);
  t.true((await until(() => page.evaluate(() => window.loudest), Boolean)) > 0.1);

  /** Waits until the crate has moved on the screen, has been let go, and is at rest for the next to aim at. */
  async function moves(direction, start, stop) {
    const from = await placeOf(page, 'crate');
    await start(from);
    await until(
      () => placeOf(page, 'crate'),
      ({ x }) => direction * (x - from.x) > 5,
    );
    await stop();
    await factsOn(page).getByText('Grabbed by').waitFor({ state: 'hidden' });
    await motionEnd(page);
  }
  const grabbed = () => factsOn(page).getByText('Grabbed by').waitFor();
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  await moves(
    1,
    async ({ x, y }) => {
      await touch('touchStart', { x, y });
      await grabbed();
      await touch('touchMove', { x: x + 25, y });
    },
    () => touch('touchEnd'),
  );

  await moves(
    -1,
    async () => {
      for (const key of ['Escape', 'n', 'Enter']) await canvas.press(key);
      await grabbed();
      for (let i = 0; i < 3; i++) await page.keyboard.press('ArrowLeft');
    },
    () => page.keyboard.press('Enter'),
  );

  await moves(
    1,
    async () => {
      await page.evaluate(() => (window.pad.buttons[0].pressed = dispatchEvent(new Event('gamepadconnected'))));
      await grabbed();
      await page.evaluate(() => (window.pad.tilts = 6));
    },
    () => page.evaluate(() => (window.pad.connected = false)),
  );

  await pause(page);
  await page.getByLabel('Two sites').check();
  await page.getByLabel('Viewpoint on the right').selectOption('eyes.lamp');
  async function middleOf(half) {
    const { x, y, width, height } = await canvas.boundingBox();
    return { x: x + (width * (1 + 2 * half)) / 4, y: y + height / 2 };
  }
  // The viewpoint looks straight at the lamp.
  await until(
    () => Promise.all([placeOf(page, 'lamp', 1), middleOf(1)]),
    ([place, middle]) => Math.hypot(place.x - middle.x, place.y - middle.y) < 2,
  );

  await page.getByLabel('Viewpoint', { exact: true }).selectOption('eyes.lamp');
  await page.getByLabel('Stereo').check();
  await page.locator('.pane').nth(1).waitFor({ state: 'hidden' });
  for (const eye of [0, 1]) t.true((await colourAt(page, await middleOf(eye)))[1] < 50, `eye ${eye} sees the lamp`);
});
