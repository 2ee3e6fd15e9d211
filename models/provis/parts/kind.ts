import { z, type Vec3 } from '../../../core/index.ts';
import { geometrySchema, pointSchema, type Geometry } from '../../../world/index.ts';
import type { Named } from '../documents.ts';
import { leavesOf, reachOf, solidsOf } from '../geometry/solids.ts';

interface Documentation {
  readonly text?: string;
  readonly links?: readonly { readonly title: string; readonly url: string }[];
  /** A sound file, relative to the library. */
  readonly audio?: string;
}

/** An entry of a library. A prototype may have many parts of one kind. */
export interface PartKind {
  readonly geometry: Geometry;
  /** What collides, where that is not `geometry`. */
  readonly collision?: Geometry;
  readonly massKg: number;
  /** In the part's own frame. Default: its origin. */
  readonly centreOfMass?: Vec3;
  readonly drawsW: number;
  readonly suppliesW: number;
  readonly subsystem: string;
  readonly documentation?: Documentation;
}

export type Library = Named<PartKind>;

const MOST_SOLIDS = 256;
const LARGEST = 1000;

/** Links end up in a page, where any other scheme could run code. */
export const linkSchema = z.strictObject({
  title: z.string().min(1),
  url: z.url({ protocol: /^https?$/, error: 'a link starts with https:// or http://' }),
});

const watts = z.number().min(0, 'power is never negative: give drawsW or suppliesW').default(0);

/** As a library has it, before its glTF files are measured. */
export const writtenKindSchema: z.ZodType<PartKind> = z.strictObject({
  geometry: geometrySchema,
  collision: geometrySchema.optional(),
  massKg: z.number().positive('a mass is more than 0 kg'),
  centreOfMass: pointSchema.optional(),
  drawsW: watts,
  suppliesW: watts,
  subsystem: z.string().min(1),
  documentation: z
    .strictObject({
      text: z.string().optional(),
      links: z.array(linkSchema).optional(),
      audio: z
        .string()
        .regex(/\.(wav|mp3|ogg)$/i, 'give a .wav, .mp3 or .ogg file')
        .optional(),
    })
    .optional(),
});

export const kindSchema: z.ZodType<PartKind> = writtenKindSchema.superRefine(({ geometry, collision }, context) => {
  const sizes = solidsOf(collision ?? geometry).map((solid) => 2 * reachOf(solid));
  if (!sizes.some((size) => size > 0) || leavesOf(geometry).length === 0) context.addIssue('its geometry has no size');
  if (sizes.some((size) => size > LARGEST)) context.addIssue(`it is over ${LARGEST} m across: lengths are metres`);
  if (sizes.length > MOST_SOLIDS) context.addIssue(`it has over ${MOST_SOLIDS} solids: give it a simpler "collision"`);
});
