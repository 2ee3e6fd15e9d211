import type { Digest } from '../core/control/fingerprint.ts';
import type { Pager } from '../core/recording/pager.ts';
import type { Chunk, Recording } from '../core/recording/recording.ts';
import type { Traffic } from './links/link.ts';

/** Why a controller stopped before its last step. */
export type Halt =
  /** Its gate can never open or, if it awaits nobody, its host is paused for good. */
  | { readonly kind: 'blocked'; readonly awaited: readonly number[] }
  /** `trace` is the stack of what the model threw. */
  | { readonly kind: 'model'; readonly object: string; readonly message: string; readonly trace: string };

/** Where a controller has got to, as plain data. */
export interface SiteSummary {
  /** The date of the first step that it did not complete; Infinity if it finished. */
  readonly nextUs: number;
  readonly halt: Halt | undefined;
  readonly digest: Digest;
  readonly objectSteps: number;
  readonly peakMirrors: number;
  readonly traffic: Traffic;
  /** By controller: the bytes that it got through to each. */
  readonly deliveredBytes: readonly number[];
  /** By stimuli space: the bytes that it sent for it. */
  readonly spaceBytes: readonly (readonly [space: string, bytes: number])[];
}

/** What every driver returns, however the run ended. */
export interface Outcome {
  /** By controller. */
  readonly sites: readonly SiteSummary[];
  readonly recording: Recording;
  /** Set if the run was cut short from outside the world: by the user, or by a process that died. */
  readonly interruption: { readonly place: string; readonly message: string } | undefined;
}

/** What a controller has recorded since its last report. It ends with a whole step. */
export interface SiteReport {
  readonly controller: number;
  readonly chunk: Chunk;
  readonly summary: SiteSummary;
}

export interface DriverOptions {
  /** Ends the run early. The outcome still holds what was recorded. */
  signal?: AbortSignal;
  /** Takes the full pages of the recording. Default: all of it stays in memory. */
  pager?: Pager;
  /** Called now and then, with the simulated time reached. */
  onProgress?(timeUs: number): void;
  /** Called with each report as it comes in, by a driver whose controllers are elsewhere. */
  onReport?(report: SiteReport): void;
}

export const INTERRUPTED = { place: 'run', message: 'the run was interrupted' } as const;
