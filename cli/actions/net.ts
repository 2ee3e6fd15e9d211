import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError, messageOf, unknownName } from '../../core/errors.ts';
import { openNetFile, type NetFile } from '../../experiments/nets/net-file.ts';
import type { AnalysisOptions, AnalysisProgress } from '../../petri/analysis/analyse.ts';
import type { NetAnalysis } from '../../petri/analysis/result.ts';
import { netToDot } from '../../petri/draw/dot.ts';
import type { PnmlOptions } from '../../petri/pnml/read.ts';
import { writePnml } from '../../petri/pnml/write.ts';
import { netToSvg } from '../../viz/nets/svg.ts';

interface NetFileOptions extends PnmlOptions {
  /** Which net, of several: a PNML id, or the name of a model file's export. */
  readonly net?: string;
}

export interface AnalyseNetFileOptions extends NetFileOptions, AnalysisOptions {
  /** Ends the search early, as `truncated`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: AnalysisProgress) => void;
}

export interface NetFileAnalysis extends NetAnalysis {
  /** What the file says that was left out. */
  readonly warnings: readonly string[];
}

export interface DrawNetFileOptions extends NetFileOptions {
  /** A file to write. Default: none. */
  readonly out?: string;
}

export interface ConvertNetFileOptions extends DrawNetFileOptions {
  /** Default: what the extension of `out` says, or else `pnml`. */
  readonly to?: 'pnml' | 'dot' | 'svg';
}

export interface ConvertedNet {
  readonly text: string;
  readonly warnings: readonly string[];
}

const FORMATS = new Map(Object.entries({ pnml: 'pnml', xml: 'pnml', dot: 'dot', gv: 'dot', svg: 'svg' }));

async function using<T>(file: string, options: NetFileOptions, work: (net: NetFile) => Promise<T>): Promise<T> {
  const net = await openNetFile(file, options);
  try {
    return await work(net);
  } catch (error) {
    throw net.explain(error);
  }
}

/** Searches the states of a net in a PNML file or a model file. `always` may name a function that the model exports. */
export function analyseNetFile(file: string, options: AnalyseNetFileOptions = {}): Promise<NetFileAnalysis> {
  return using(file, options, async (net) => {
    const analysis = net.analysing(options);
    for (let step = analysis.next(); ; step = analysis.next(options.signal?.aborted)) {
      if (step.done) return { ...step.value, warnings: net.warnings };
      options.onProgress?.(step.value);
      await setImmediate();
    }
  });
}

function save(text: string, out: string, source: string): void {
  try {
    const [target, original] = [statSync(out, { throwIfNoEntry: false }), statSync(source)];
    if (target?.ino === original.ino && target.dev === original.dev) throw new Error('it is the file that is read');
    mkdirSync(dirname(out), { recursive: true });
    writeFileSync(out, text);
  } catch (error) {
    throw new InputError(`this cannot be written: ${messageOf(error)}`, { file: out });
  }
}

/** Writes a net as PNML, in which colours are unfolded, or as it was drawn in DOT or SVG. */
export async function convertNetFile(file: string, options: ConvertNetFileOptions = {}): Promise<ConvertedNet> {
  const { out, to = extname(out ?? '').slice(1) || 'pnml' } = options;
  const format = FORMATS.get(to.toLowerCase());
  if (!format) throw new InputError(`${unknownName('format', to, new Set(FORMATS.values()))} (set it with --to)`);
  const converted = await using(file, options, async (net) => {
    if (format === 'dot') return { text: netToDot(net.diagram()), warnings: [] };
    if (format === 'svg') return { text: await netToSvg(net.diagram()), warnings: [] };
    const flat = net.flatten();
    return { text: writePnml(flat.net), warnings: flat.warnings };
  });
  if (out !== undefined) save(converted.text, out, file);
  return converted;
}

/** Draws a net with its initial marking, as SVG. */
export async function drawNetFile(file: string, options: DrawNetFileOptions = {}): Promise<ConvertedNet> {
  const extension = extname(options.out ?? '');
  if (!/^(\.svg)?$/i.test(extension)) throw new InputError(`a drawing is SVG, not ${extension}`, { file: options.out });
  return convertNetFile(file, { ...options, to: 'svg' });
}
