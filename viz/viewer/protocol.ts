// What a page and the server say to each other over the socket at `/socket?token=…&tab=…`: JSON, but for pictures.
// `token` is that of the page's own address. `tab` is a secret of the page's choice that outlives a reload.

import type { Pose } from '../../core/signals/types.ts';
import type { KeptFile } from '../../experiments/sitting/keeper.ts';
import type { NetSnapshot, NetStructure } from '../../petri/index.ts';
import type { GraspStatus } from '../../world/interaction/grasp.ts';
import type { Appearance } from '../../world/shape/appearance.ts';

export type { PageMessage } from './page-messages.ts';
export { decodePicture, DRIVE_WIDTHS, ORIENTATION_SCALE, type Layer, type Picture } from './picture.ts';

export const PROTOCOL = 1;

/** Why the server closed a socket for good. After any other code, a page may connect again. */
export const CLOSE = { ended: 4000, replaced: 4001, refused: 4002 } as const;

/**
 * A value that sizes, moves or colours a shape: a factor; x, y, z and a quaternion; or 0xRRGGBB. Its numbers follow those
 * of the thing's drives before it.
 */
export type Drive =
  | { readonly kind: 'scale' }
  | { readonly kind: 'pose'; readonly node: string }
  | { readonly kind: 'colour'; readonly node: string };

/** A simulation object. */
export interface Thing {
  readonly name: string;
  /** Its class. */
  readonly type: string;
  /** Its place in pictures, which may later be another's. Absent if it is nowhere in space. */
  readonly slot?: number;
  /** Absent if it has only a position: it is then drawn as a marker. */
  readonly shape?: Appearance;
  readonly drives?: readonly Drive[];
  readonly isInteractive?: boolean;
  /** Set if it is one of a seat's own objects. */
  readonly seat?: string;
}

/** A controller's way to the others, one way. */
export interface LinkState {
  readonly delayMs: number;
  readonly jitterMs: number;
  /** A share, from 0 to 1. */
  readonly loss: number;
  readonly isCut: boolean;
}

/** A controller. */
export interface SiteState {
  readonly name: string;
  /** The simulated time of its last step. */
  readonly seconds: number;
  /** The sites that its gate is waiting for. It is stalled if there are any. */
  readonly awaits: readonly string[];
  readonly stalledSeconds: number;
  readonly link: LinkState;
  /** What its mirrors are drawn with. Null: as the scenario says. */
  readonly estimator: string | null;
}

export interface Person {
  readonly seat: string;
  readonly name: string;
  readonly colour: string;
  /** Their pointers, as the page's first site sees them. `holds` names an object. */
  readonly hands: readonly {
    readonly hand: number;
    readonly pose: Pose;
    readonly holds: string | null;
    readonly status: GraspStatus;
  }[];
}

/** A camera looks along its -z, with +y up. */
export interface Viewpoint {
  /** As `visualisation.viewpoint`. */
  readonly name: string;
  readonly site: string;
  readonly pose: Pose;
}

/** A time in simulated seconds, then a number for each component. */
export type Point = readonly number[];

/** What is new of an output since the last status. */
export interface SignalNews {
  /** As `object.port`. */
  readonly name: string;
  readonly components: readonly string[];
  readonly real: readonly Point[];
  /** At the page's first site. */
  readonly estimated: readonly Point[];
}

export interface ClockState {
  /** Host time, which a stalled site's simulated time falls behind. */
  readonly seconds: number;
  readonly durationSeconds: number;
  readonly speed: number;
  readonly state: 'playing' | 'paused' | 'seeking' | 'ended';
}

/** Comes first. */
export interface Welcome {
  readonly type: 'welcome';
  readonly protocol: typeof PROTOCOL;
  readonly title: string;
  readonly mode: 'live' | 'replay';
  /** The page's own site. Null in a replay, or if every seat is taken: it can then only look. */
  readonly seat: string | null;
  /** Owners in pictures are places in this list. */
  readonly sites: readonly string[];
  readonly estimators: readonly string[];
  /** From a file as a shape names it to its address on this server. */
  readonly assets: Readonly<Record<string, string>>;
}

/** Comes before the first picture that needs it. A thing that is added again replaces the one of its name. */
export interface SceneNews {
  readonly type: 'scene';
  readonly removed: readonly string[];
  readonly added: readonly Thing[];
  /** Those of the welcome, and any that shapes have named since. */
  readonly assets: Welcome['assets'];
}

/** Comes just before each picture: on joining, about 30 times a second, and after any change while paused. */
export interface Status {
  readonly type: 'status';
  readonly clock: ClockState;
  readonly sites: readonly SiteState[];
  /** The sites whose layers the picture has. */
  readonly shown: readonly string[];
  readonly people: readonly Person[];
  readonly viewpoints: readonly Viewpoint[];
  readonly selected: string | null;
  /** The selected object's outputs or, with none selected, those that the scenario watches. */
  readonly signals: readonly SignalNews[];
}

/** The selected object's behaviours, whenever one changes. `structure` and its drawing come only the first time. */
export interface NetNews {
  readonly type: 'nets';
  readonly object: string;
  readonly nets: readonly {
    readonly structure?: NetStructure;
    readonly svg?: string;
    readonly snapshot: NetSnapshot;
  }[];
}

/** What one of the seat's objects has published: the latest on each topic, again after a reload. */
export interface Publication {
  readonly type: 'published';
  readonly object: string;
  readonly topic: string;
  readonly data: unknown;
}

/** What the page's first site has heard at its camera since the last time. None is sent for silence. */
export interface Audio {
  readonly type: 'audio';
  readonly sampleRate: number;
  /** Base64 of one channel of little-endian 16-bit samples. */
  readonly samples: string;
}

/** For the person to read: a message that was refused, a model's failure, the end. */
interface Notice {
  readonly type: 'notice';
  readonly text: string;
}

/** What became of each file that a model has written, whenever one is. */
export interface FileNews {
  readonly type: 'files';
  readonly files: readonly KeptFile[];
}

export type ServerMessage = Welcome | SceneNews | FileNews | Status | NetNews | Publication | Audio | Notice;
