import type { ReportFiles } from '../page/page.ts';

/** The same, with the page in one piece. */
export const joined = (files: ReportFiles): Map<string, string | Uint8Array> =>
  new Map(
    Array.from(files, ([path, content]) => [
      path,
      typeof content === 'string' || content instanceof Uint8Array ? content : [...content].join(''),
    ]),
  );
