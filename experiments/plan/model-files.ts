import { existsSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import { InputError, messageOf } from '../../core/errors.ts';
import { origins } from '../../core/objects/sketch.ts';
import { isModelClass } from '../../core/objects/sim-object.ts';
import { readTextFile, type TextFile } from '../readers/text-file.ts';
import type { InputFiles } from './input-files.ts';
import { withLateBinding } from './late-binding.ts';
import { compile, PROGRAM_FILE, type Program } from './model-files-compile.ts';

export interface Models {
  /** The exports of each file. */
  readonly modules: readonly object[];
  /** The file and line, in the user's own code, that a stack trace leads to. */
  originOf(trace: string): { file: string; line: number } | undefined;
}

const ENDINGS = ['.ts', '.js', '.mts', '.mjs'];

/** A scenario's files are read once, so its models are compiled once, however often they are evaluated. */
const programs = new WeakMap<InputFiles, Map<string, Program>>();

/** Compiles the files as one program, so that what they share is loaded once, and runs it. */
export async function loadModels(written: readonly string[], files: InputFiles): Promise<Models> {
  if (written.length === 0) return { modules: [], originOf: () => undefined };
  const program = await programOf(written, files);
  const modules = await evaluate(program);
  for (const exports of modules) {
    for (const Model of Object.values(exports).filter(isModelClass)) origins.set(Model, program.originOf);
  }
  return { modules, originOf: program.originOf };
}

async function programOf(written: readonly string[], files: InputFiles): Promise<Program> {
  const key = JSON.stringify(written);
  const compiled = programs.get(files) ?? new Map<string, Program>();
  const known = compiled.get(key);
  if (known) return known;

  written.forEach((file, i) => files.read('model', file, ['models', i], readModelFile));
  const program = await compile(written.map((file) => files.resolve(file)));
  for (const source of program.sources) files.read('model', source, ['models'], readTextFile);
  programs.set(files, compiled.set(key, program));
  return program;
}

/** An import may leave out the ending, so people expect that a scenario may too. */
function readModelFile(file: string): TextFile {
  const meant = existsSync(file) ? undefined : ENDINGS.map((it) => file.replace(/(\.m?[jt]s)?$/, it)).find(existsSync);
  if (meant) throw new InputError(`there is no such file; did you mean ${meant}?`, { file });
  return readTextFile(file);
}

/** As a function and not a module, since Node never lets go of a module. */
async function evaluate({ code, globals, originOf }: Program): Promise<object[]> {
  try {
    const body = compileFunction(code, Object.keys(globals), { filename: PROGRAM_FILE });
    return await withLateBinding(() =>
      (body as (...values: unknown[]) => Promise<object[]>)(...Object.values(globals)),
    );
  } catch (error) {
    const place = originOf((error as Partial<Error> | undefined)?.stack ?? '') ?? { path: ['models'] };
    throw new InputError(`the model cannot be loaded: ${messageOf(error).split('\n')[0]}`, place);
  }
}
