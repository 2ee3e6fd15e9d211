import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { dirname, parse, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, BuildOptions, Message, Plugin } from 'esbuild';
import { InputError } from '../../core/errors.ts';
import type { OriginOf } from '../../core/objects/sketch.ts';
import { shown } from './input-files.ts';
import { Imports } from './model-files-imports.ts';
import { readTsconfig } from './model-files-tsconfig.ts';

/** What stack traces call the program. */
export const PROGRAM_FILE = 'mirrorlab-models';

export interface Program {
  /** The body of a function of `globals`, which promises the exports of each file. */
  readonly code: string;
  readonly globals: Record<string, unknown>;
  /** All that it takes to compile it again, packages apart. */
  readonly sources: readonly string[];
  readonly originOf: OriginOf;
}

const OPTIONS = {
  outfile: 'models.js',
  bundle: true,
  // A run's copies are laid out by the paths as written.
  preserveSymlinks: true,
  format: 'esm',
  banner: { js: '"use strict"; return (async () => { const __modules = [];' },
  footer: { js: 'return __modules; })();' },
  platform: 'node',
  target: 'node20',
  supported: { 'dynamic-import': false },
  // Node's own way into a package.
  mainFields: ['main'],
  conditions: [],
  define: { 'import.meta': '__place', __dirname: '__place.dirname', __filename: '__place.filename' },
  keepNames: true,
  sourcemap: 'external',
  sourcesContent: false,
  metafile: true,
  write: false,
  logLevel: 'silent',
} satisfies BuildOptions;

/** Gives each file that asks where it is a `__place` of its own, on its first line so that no line moves. */
const places: Plugin = {
  name: 'places',
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: 'file' }, ({ path }) => {
      const text = readFileSync(path, 'utf8');
      if (!/import\.meta|__dirname|__filename/.test(text)) return undefined;
      const place = JSON.stringify({ url: pathToFileURL(path).href, filename: path, dirname: dirname(path) });
      return { contents: `const __place = ${place};${text.replace(/^#!/, '//')}`, loader: 'default' };
    });
  },
};

export async function compile(entries: readonly string[]): Promise<Program> {
  const { build } = await import('esbuild');
  const folder = dirname(entries[0]);
  // esbuild reports paths from the real place of its working folder, and the root is behind no symbolic link.
  const { root } = parse(folder);
  const tsconfig = readTsconfig(folder);
  const imports = new Imports(entries);
  const contents = entries.map((entry, i) => `import * as m${i} from ${JSON.stringify(entry)}; __modules.push(m${i});`);
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    stdin: { contents: contents.join(''), resolveDir: folder },
    absWorkingDir: root,
    tsconfigRaw: { compilerOptions: { ...tsconfig.options, useDefineForClassFields: true, alwaysStrict: true } },
    plugins: [imports.plugin, places],
  }).catch((error: unknown) => {
    const first = (error as Partial<BuildFailure>).errors?.at(0);
    throw first ? faultOf(first, imports, root) : error;
  });

  const [map, { text }] = outputFiles;
  const local = Object.keys(metafile.inputs)
    .filter((input) => input !== '<stdin>' && !imports.isStandIn(input))
    .map((input) => resolve(root, input.replace(/ with \{.*\}$/, '')))
    .filter((path) => imports.isLocal(path));
  const needsTsconfig = imports.hasAliases || text.includes('__decorateClass(');
  return {
    // Classes keep their names. Naming functions too would slow every closure that a step makes.
    code: text.replace(/\b__name\((?!this, )/g, '__same('),
    globals: { ...imports.globals, __same: (value: unknown) => value },
    sources: [...local, ...imports.manifests, ...(needsTsconfig ? tsconfig.files : [])],
    originOf: originsIn(map.text, root, local),
  };
}

function faultOf({ text, location, notes }: Message, imports: Imports, root: string): InputError {
  const guess = notes.find((note) => note.text.startsWith('Did you mean'))?.text.replace('Did', '; did') ?? '';
  const reason = imports.explain(text) ?? text.replace(/^(No matching export) in ".*" (for import)/, '$1 $2') + guess;
  if (!location || location.file === '<stdin>') return new InputError(reason, { path: ['models'] });
  return new InputError(reason, { file: shown(resolve(root, location.file)), line: location.line });
}

function originsIn(mapText: string, root: string, local: readonly string[]): OriginOf {
  const hrefOf = (path: string): string => decodeURI(pathToFileURL(path).href);
  const byHref = new Map(local.map((path) => [hrefOf(path), path]));
  return (trace) => {
    const map = new SourceMap(JSON.parse(mapText) as SourceMapPayload);
    for (const [, line, column] of trace.matchAll(new RegExp(`${PROGRAM_FILE}:(\\d+):(\\d+)`, 'g'))) {
      const origin = map.findOrigin(Number(line), Number(column));
      if (!('fileName' in origin)) continue;
      const path = byHref.get(decodeURI(new URL(origin.fileName, pathToFileURL(root)).href));
      if (path) return { file: shown(path), line: origin.lineNumber };
    }
    return undefined;
  };
}
