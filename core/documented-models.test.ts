// The models of docs/models.md, signals.md and migration.md. Those of the README and the tutorial are only type-checked.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { register } from 'tsx/esm/api';
import ts from 'typescript';
import { codeOf } from '../test-support/manual.ts';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const blocks = ['models', 'signals', 'migration'].flatMap((page) => codeOf(`docs/${page}.md`, 'ts'));
const runElsewhere = ['README.md', 'docs/tutorial.md']
  .flatMap((page) => codeOf(page, 'ts'))
  .filter((code) => code.includes('SimObject'));

// Within the project, so that the files are modules. 'mirrorlab' stands for the kernel, which is quicker to check.
mkdirSync(pathOf('../runs'), { recursive: true });
const folder = mkdtempSync(pathOf('../runs/documented-models-'));
test.after.always(() => rmSync(folder, { recursive: true }));
const allFiles = [...blocks, ...runElsewhere].map((code, i) => {
  const file = join(folder, `block${i + 1}.ts`);
  writeFileSync(file, code.replace("from 'mirrorlab'", "from '../../core/index.ts'"));
  return file;
});
const files = allFiles.slice(0, blocks.length);

test('each model in those pages type-checks', (t) => {
  const { compilerOptions } = JSON.parse(readFileSync(pathOf('../tsconfig.json'), 'utf8'));
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, types: [] }, pathOf('..'));
  const program = ts.createProgram(allFiles, options);
  const faults = allFiles.flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)));
  t.is(ts.formatDiagnostics(faults, ts.createCompilerHost(options)), '');
});

test('the examples load, and run together in one world', async (t) => {
  // The examples import the kernel's sources, so it is the sources that run them, even if this file is bundled.
  register();
  const { run } = await import(pathOf('../test-support/worlds.ts'));
  const { isModelClass } = await import(pathOf('objects/sim-object.ts'));
  const modules = await Promise.all(files.map((file) => import(file)));
  const classes = Object.fromEntries(modules.flatMap(Object.entries).filter(([, value]) => isModelClass(value)));
  const declared = Object.entries(classes).filter(([name]) => name !== 'Shell' && name !== 'Strips');
  const objects = Object.fromEntries(declared.map(([name, Model], i) => [name, { Model, on: 'ab'[i % 2] }]));
  objects.Chaser.inputs = { target: 'Tank.level' };
  const { sites } = run({ objects, classes, seconds: 3 });
  t.true(sites[0].objectSteps + sites[1].objectSteps > 150 * declared.length);
});
