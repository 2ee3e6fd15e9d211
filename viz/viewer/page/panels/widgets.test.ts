import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { PerspectiveCamera, Vector3 } from 'three';
import { replay } from 'mirrorlab';
import { projectPath, scratch } from '../../../../test-support/command-line.ts';
import { chromiumPath, testWithChromium } from '../../../../test-support/requirements.ts';
import { served } from '../../../../test-support/viewer-pages.ts';
import { motionEnd } from '../../../test-support/motion-end.ts';
import { wedgeGlb } from '../../../test-support/wedge.ts';

const MARKUP = '<b>Fragile</b> &amp;';
/** Its antenna takes the place of the built-in one. */
const LIBRARY = `version: 1
parts:
  antenna:
    geometry: { kind: group, children: [{ kind: box, size: [0.3, 0.3, 0.3] }, { kind: gltf, file: wedge.glb, scale: 0.1 }] }
    subsystem: communication
    massKg: 3
    drawsW: 5
    documentation: { text: '${MARKUP}', links: [{ title: Data sheet, url: 'https://example.org/' }], audio: talk.wav }
`;
const EYE = [0, 5, 7];

/** Fixes the camera, spares the drawing, and stands in for the browser's speech service, which always hears the same. */
function setUpPage(eye) {
  const settings = { camera: [eye, [0, 0, 0]], shadows: false, ghosts: false, trails: false };
  for (const [name, value] of Object.entries(settings))
    sessionStorage.setItem(`mirrorlab.${name}`, JSON.stringify(value));
  window.SpeechRecognition = class {
    start() {
      this.onresult({ results: [[{ transcript: 'Add a solar panel to the right of the platform' }]] });
      this.onend();
    }
  };
}

/** Someone with a page, a mouse and a keyboard. Places are in the world. */
async function person(t, browser, { url }) {
  const page = await browser.newPage({ viewport: { width: 900, height: 560 }, deviceScaleFactor: 0.25 });
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => t.fail(error.stack));
  page.on('console', (message) => message.type() === 'error' && t.fail(message.text()));
  await page.addInitScript(setUpPage, EYE);
  await page.goto(url);
  const shows = (text) =>
    page.waitForFunction((text) => document.querySelector('aside').textContent.includes(text), text, { polling: 20 });
  await shows('Try "add a battery"');

  const { x, y, width, height } = await page.locator('main canvas').boundingBox();
  const camera = new PerspectiveCamera(35, width / height);
  camera.position.fromArray(EYE);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const pixelOf = (place): [number, number] => {
    const seen = new Vector3(...place).project(camera);
    return [x + ((1 + seen.x) * width) / 2, y + ((1 - seen.y) * height) / 2];
  };
  const pointAt = (place) => page.mouse.move(...pixelOf(place));
  const seesSelectionAt = (place) =>
    page.waitForFunction(
      ([x, y]) => {
        const label = document.querySelector('.label-selected')?.getBoundingClientRect();
        return label && Math.hypot(label.x - x, label.y - y) < 8;
      },
      pixelOf(place),
      { polling: 20 },
    );
  const hold = async (place) => {
    await pointAt(place);
    await page.mouse.down();
  };
  return {
    page,
    shows,
    pointAt,
    seesSelectionAt,
    seesMotionEnd: () => motionEnd(page),
    hold,
    async click(place, answer) {
      await hold(place);
      await page.mouse.up();
      await shows(answer);
    },
    async press(name, answer) {
      await page.getByRole('button', { name, exact: true }).press('Enter');
      await shows(answer);
    },
    async type(sentence, answer) {
      await page.getByLabel('Command').fill(sentence);
      await page.keyboard.press('Enter');
      await shows(answer);
    },
  };
}

async function assemble(t, ann, bob) {
  await ann.press('Add a part', 'Added platform.');
  await ann.type('add a solar panel to the left of the platform', 'Added solar-panel.');
  await bob.type('add an antenna', 'Added antenna.');
  await bob.seesMotionEnd();
  await bob.click([1.25, 0.15, 0], MARKUP);
  t.is(await bob.page.getByRole('link', { name: 'Data sheet' }).getAttribute('href'), 'https://example.org/');
  t.is(await bob.page.locator('audio').evaluate(async ({ src }) => (await fetch(src)).text()), 'commentary');
  await bob.type('put this', 'Where shall I put antenna?');
  await bob.type('on the platform', 'Placed antenna.');
  await ann.type('edit: { do: add, kind: battery, position: [-0.6, 0.15, 0.5] }', 'Done.');
  await ann.type('select the battery', 'Selected battery.');
  await ann.seesSelectionAt([-0.6, 0.15, 0.5]);
  await ann.type('join this to the platform', 'Joined battery.');
  await ann.type('add a computer to the left of the antenna', 'Added computer.');
}

async function breakAndMendThePowerBudget(ann, bob) {
  await bob.type('add a radar on the platform', 'Added radar.');
  await ann.shows('255 W are drawn and only 150 W supplied, most of all because of radar');
  await bob.press('Speak', 'Added solar-panel-2.');
  await ann.shows('Draws 255 W of 300 W.');
}

async function hingeAPanelAndLiftIt(bob) {
  await bob.click([1.9, 0, 0.2], 'supplies 150 W. Fixed to platform.');
  await bob.press('Join to…', 'In front: fixed.');
  await bob.seesMotionEnd();
  await bob.click([1.85, 0.315, 0], 'In front: hinge.');
  await bob.seesMotionEnd();
  await bob.click([1.5, 0.315, 0.35], 'Click the part that is to hold solar-panel-2.');
  await bob.click([0, 0.05, 0.72], 'Joined solar-panel-2.');
  await bob.hold([2, 0.015, 0.2]);
  await bob.page.keyboard.down('Shift');
  await bob.pointAt([2, 0.7, 0.2]);
  await bob.page.keyboard.up('Shift');
  await bob.page.mouse.up();
  await bob.shows('Moved solar-panel-2.');
}

async function carryTheTank(ann, bob) {
  await ann.type('edit: { do: add, kind: tank, position: [-1, 0, 1.6] }', 'tank is not joined');
  await Promise.all([ann.seesMotionEnd(), bob.seesMotionEnd()]);
  await ann.hold([-1, 0.1, 1.7]);
  await ann.pointAt([0, 0.1, 1.7]);
  await ann.shows('Moving tank means moving 80 kg: 2 must push together.');
  await bob.hold([-1, 0.1, 1.7]);
  await bob.pointAt([0, 0.1, 1.7]);
  await bob.seesSelectionAt([0, 0, 1.6]);
  for (const { page } of [ann, bob]) await page.mouse.up();
  await Promise.all([ann.shows('Moved tank.'), bob.shows('Moved tank.')]);
  await ann.type('put this under the platform', 'to say "help"');
  await bob.press('Help to move tank', 'Placed tank.');
}

async function routeACable(ann) {
  await ann.press('Place a mark', 'Click a part, where the clip is to go.');
  await ann.click([0, 0.05, 0.72], 'Placed clip 1.');
  await ann.click([-0.6, 0.25, 0.5], 'Carries the load through an eclipse.');
  await ann.press('Wire to…', 'Click the part to wire battery to.');
  await ann.click([0, 0.35, 0], 'The wire is laid.');
}

testWithChromium(
  'two people build the satellite by mouse, keyboard and voice, and see and hear each other',
  async (t) => {
    const folder = scratch(t);
    for (const [file, content] of Object.entries({
      'parts.yaml': LIBRARY,
      'talk.wav': 'commentary',
      'wedge.glb': wedgeGlb(),
    }))
      writeFileSync(join(folder, file), content);
    const out = join(folder, 'sitting');
    const set = {
      'objects.builder.params.library': join(folder, 'parts.yaml'),
      'objects.westDesigner.params.script': null,
      'objects.eastDesigner.params.script': null,
    };
    const args = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];
    const launched = chromium.launch({ executablePath: chromiumPath, args });
    t.teardown(async () => (await launched).close());
    const satellite = projectPath('examples/satellite.yaml');
    const [browser, sitting] = await Promise.all([launched, served(t, satellite, { set, seats: 2, out })]);
    const [ann, bob] = await Promise.all([person(t, browser, sitting), person(t, browser, sitting)]);

    await assemble(t, ann, bob);
    await breakAndMendThePowerBudget(ann, bob);
    await carryTheTank(ann, bob);
    await hingeAPanelAndLiftIt(bob);
    await routeACable(ann);
    await bob.press('Save', 'prototype.glb was saved');
    await bob.shows('The prototype is sound.');

    await ann.page.getByLabel('Camera', { exact: true }).press('Space');
    await ann.page.getByLabel('Microphone').press('Space');
    await bob.page.waitForFunction(() => document.querySelector('.faces img')?.naturalWidth === 160);
    await bob.page.getByLabel('Sound', { exact: true }).waitFor();

    await browser.close();
    const { result, notes } = await sitting.end();
    const [text, ...copies] = ['', '-west', '-east'].map((site) =>
      readFileSync(join(out, `prototype${site}.json`), 'utf8'),
    );
    const { parts, joints, wires, files } = JSON.parse(text);
    t.deepEqual(copies, [text, text]);
    t.deepEqual([Object.keys(parts).length, Object.keys(files)], [8, ['talk.wav', 'wedge.glb']]);
    t.like(joints, { tank: { parent: 'platform' }, 'solar-panel-2': { type: 'hinge' } });
    t.true(Math.abs(joints['solar-panel-2'].value - 30) < 3);
    const moves = notes.filter(({ topic, data }) => topic === 'moved' && data.part === 'tank');
    t.deepEqual(new Set(moves.map(({ data }) => data.users.length)), new Set([2]));
    t.like(wires.wire, { from: { part: 'battery' }, to: { part: 'antenna' } });
    t.true(wires.wire.points.some((each) => new Vector3(0, 0.13, 0.72).distanceTo(each) < 0.03));
    t.is((await replay(out)).fingerprint, result.fingerprint);
  },
);
