import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import test from 'ava';
import { projectPath } from '../../test-support/command-line.ts';

const TRIAL = `
  const { struct, real, integer, pose } = await import(process.argv[1]);
  const keys = ['plain', '"', '\\\\', '\\n', '\${1}', '*/', '7', 'constructor', process.argv[2]];
  const numbered = (member) => Object.fromEntries(keys.map((key, i) => [key, member(i)]));
  const type = struct('medley', { ...numbered(() => real), gear: integer, pose });
  const position = { x: 1, y: -0, z: 3 };
  const value = { ...numbered((i) => i), gear: 2, pose: { position, orientation: { x: 0, y: 0, z: 0, w: 2 } } };
  const data = new Float64Array(1 + type.width);
  type.encode(value, data, 1);
  const back = type.decode(data, 1);
  const refusals = [undefined, { ...value, gear: undefined }, { ...value, gear: null }, { ...value, pose: { position } }];
  const reasonFor = (wrong) => { try { type.encode(wrong, data, 1); } catch (error) { return error.message; } };
  console.log(JSON.stringify({
    members: keys.map((key) => back[key]),
    pose: back.pose,
    keepsSign: Object.is(back.pose.position.y, -0),
    reasons: refusals.map((wrong) => reasonFor(wrong).replace(/^.* is not/s, '')),
  }));`;

for (const [how, flags, lastKey] of [
  ['compiled', [], 'last'],
  ['where compiling is forbidden', ['--disallow-code-generation-from-strings'], 'last'],
  ['with a key that no literal can have', [], '__proto__'],
]) {
  test(`a struct takes any keys and says what is wrong: ${how}`, (t) => {
    const core = pathToFileURL(projectPath('dist/core.js')).href;
    const said = execFileSync(process.execPath, [...flags, '--input-type=module', '--eval', TRIAL, core, lastKey]);
    t.deepEqual(JSON.parse(said), {
      members: [0, 1, 2, 3, 4, 5, 6, 7, 8],
      pose: { position: { x: 1, y: 0, z: 3 }, orientation: { x: 0, y: 0, z: 0, w: 1 } },
      keepsSign: true,
      reasons: [
        ' a medley: it has no 7',
        ' a medley: it has no gear',
        ' a whole number',
        ' a pose: it has no orientation',
      ],
    });
  });
}
