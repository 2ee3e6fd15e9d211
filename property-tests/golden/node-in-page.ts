// As much of Node as preparing a scenario needs, for a page that is handed its files as bytes.

declare const files: Record<string, number[]>;

// node:path, with the root as the working folder
export function resolve(...parts: string[]): string {
  const names: string[] = [];
  for (const name of parts.slice(Math.max(0, parts.findLastIndex(isAbsolute))).flatMap((part) => part.split('/'))) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return `/${names.join('/')}`;
}
export const join = resolve;
export const isAbsolute = (path: string) => path.startsWith('/');
export const relative = (_from: '.', to: string) => to.slice(1);
export const dirname = (path: string) => resolve(path, '..');
export const extname = (path: string) => /\.[^./]*$/.exec(path)?.[0] ?? '';
export const basename = (path: string, ending = '') =>
  path.slice(path.lastIndexOf('/') + 1, path.length - ending.length);

// node:fs
export const existsSync = (path: string) => resolve(path) in files;
export const readFileSync = (path: string) => Uint8Array.from(files[resolve(path)]);
export const statSync = (path: string) => ({
  size: files[resolve(path)].length,
  isFile: () => true,
  isDirectory: () => false,
});

// node:crypto. A file's hash serves reports, and plays no part in a run.
export const createHash = () => ({ update: () => ({ digest: () => '' }) });

// node:v8
export const setFlagsFromString = () => undefined;
export const getHeapStatistics = () => ({ used_heap_size: 0 });
