import { z, type Quaternion, type Vec3 } from '../../../core/index.ts';
import { geometrySchema, pointSchema, rotationSchema, type Geometry } from '../../../world/index.ts';
import { nameSchema, versionSchema } from '../documents.ts';
import { lengthOf, UNTURNED } from '../geometry/poses.ts';
import { leavesOf, reachOf, solidsOf } from '../geometry/solids.ts';
import type { Attachments } from '../parts/attachments.ts';
import { kindSchema } from '../parts/kind.ts';
import { bendFaultOf } from '../wires/chain.ts';
import { isWithinLimits, type Joint } from './joints.ts';
import { MARK_KINDS, type Mark } from './marks.ts';
import type { Limits, Prototype, Wire } from './prototype.ts';

/** Collisions are found in single precision, which tells millimetres apart only so far out. */
const FARTHEST = 1000;
const TOO_LARGE = 'these numbers are too large';
export const MOST_PARTS = 500;
export const MOST_WIRE_JOINTS = 200;

export const placeSchema: z.ZodType<Vec3> = pointSchema.refine(
  (place) => lengthOf(place) <= FARTHEST,
  `the workshop ends ${FARTHEST} m from its origin`,
);

export const directionSchema: z.ZodType<Vec3> = pointSchema
  .refine((direction) => lengthOf(direction) > 1e-9, 'a direction cannot be [0, 0, 0]')
  .refine((direction) => lengthOf(direction) < Infinity, TOO_LARGE);

/** One that is too long to be measured comes out as zeros. */
export const turnSchema: z.ZodType<Quaternion> = rotationSchema.refine(
  (turn) => Object.values(turn).some(Boolean),
  TOO_LARGE,
);

export const lengthSchema = z.number().max(FARTHEST, `a length is at most ${FARTHEST} m`);

const pose = { position: placeSchema, orientation: turnSchema.default(UNTURNED) };
const mount = { parent: z.string(), rest: z.strictObject(pose) };
const range = { min: z.number(), max: z.number(), value: z.number() };

export const jointSchema: z.ZodType<Joint> = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('fixed'), ...mount }),
    z.strictObject({
      type: z.enum(['hinge', 'slider']),
      ...mount,
      anchor: placeSchema,
      axis: directionSchema,
      ...range,
    }),
    z.strictObject({ type: z.literal('ball'), ...mount, anchor: placeSchema, max: z.number(), value: turnSchema }),
  ])
  .refine(isWithinLimits, 'the joint stands outside its limits');

const plug = z.strictObject({ part: z.string(), at: placeSchema }).optional();

export const wireSchema: z.ZodType<Wire> = z
  .strictObject({
    points: z
      .array(placeSchema)
      .min(2, 'a wire has at least its two ends')
      .max(MOST_WIRE_JOINTS + 2, `a wire has at most ${MOST_WIRE_JOINTS} joints`),
    radius: lengthSchema.positive(),
    bendRadius: lengthSchema.positive(),
    from: plug,
    to: plug,
  })
  .superRefine((wire, context) => {
    const fault = bendFaultOf(wire);
    if (fault) context.addIssue(fault);
  });

export const zoneSchema: z.ZodType<Geometry> = geometrySchema
  .refine(
    (geometry) => leavesOf(geometry).every(({ form }) => form.kind !== 'gltf'),
    'a zone is made of primitives, not of a glTF model',
  )
  .refine((geometry) => {
    const reaches = solidsOf(geometry).map((solid) => lengthOf(solid.position) + reachOf(solid));
    return reaches.length > 0 && reaches.every((reach) => reach <= FARTHEST);
  }, `a zone has at least one solid, and lies within ${FARTHEST} m of the origin`);

export const markSchema: z.ZodType<Mark> = z
  .strictObject({
    kind: z.enum(MARK_KINDS),
    user: z.string(),
    number: z.int().min(1),
    ...pose,
    isDirected: z.boolean().optional(),
    zone: zoneSchema.optional(),
  })
  .refine(({ kind, zone }) => kind.endsWith('zone') === (zone !== undefined), 'zones, and no other marks, have "zone"');

export const limitsSchema: z.ZodType<Limits> = z.strictObject({
  massKg: z.number().positive().optional(),
  offAxis: z.number().min(0).optional(),
});

export const savedSchema: z.ZodType<Prototype & { files: Attachments }> = z.strictObject({
  version: versionSchema,
  limits: limitsSchema.default({}),
  kinds: z.record(nameSchema, kindSchema),
  parts: z
    .record(nameSchema, z.strictObject({ kind: z.string(), ...pose }))
    .refine((parts) => Object.keys(parts).length <= MOST_PARTS, `a prototype has at most ${MOST_PARTS} parts`),
  joints: z.record(nameSchema, jointSchema).default({}),
  wires: z.record(nameSchema, wireSchema).default({}),
  marks: z.record(z.string(), markSchema).default({}),
  files: z.record(z.string(), z.string()).default({}),
});
