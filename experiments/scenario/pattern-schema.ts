import { z } from 'zod';
import { MAX_ROTATION_BITS } from '../../core/patterns/quantiser.ts';
import { MAX_RATE_HZ, MIN_RATE_HZ } from '../../core/rate.ts';
import { hertz, metres, microseconds, radians } from '../../core/units.ts';

const MAX_DURATION_US = 365 * 86_400e6;

export const time = microseconds.refine((us) => us <= MAX_DURATION_US, 'the limit is a year');
export const span = time.refine((us) => us > 0, 'it must be longer than zero');
export const rate = hertz.refine(
  (hz) => hz >= MIN_RATE_HZ && hz <= MAX_RATE_HZ,
  `a rate is from ${MIN_RATE_HZ}Hz to ${MAX_RATE_HZ}Hz`,
);

/** A bare number is in the signal's own unit. With a unit, the signal is taken to be in metres. */
const length = z.union([z.number().min(0, 'it cannot be negative'), metres]);
const step = length.refine((size) => size > 0, 'it must be above zero');
const BITS = `give from 2 to ${MAX_ROTATION_BITS} bits`;
const bits = z
  .union([
    z.number(),
    z
      .string()
      .regex(/^\d+ ?bits?$/, BITS)
      .transform((text) => parseInt(text)),
  ])
  .pipe(z.int(BITS).min(2, BITS).max(MAX_ROTATION_BITS, BITS));

/** One of some words, or else a quantity. Which was meant is told by the first character. */
const wordOr = <Word extends string>(
  words: readonly Word[],
  quantity: z.ZodType<number, string | number>,
): z.ZodType<Word | number, string | number> =>
  z.union([
    z.enum(words),
    z
      .union([z.string().regex(/^\s*[-+.\d]/, `expected ${words.join(', ')}, or a figure with its unit`), z.number()])
      .pipe(quantity),
  ]);

export interface ByGeometry {
  position?: number;
  orientation?: number;
}

/** `rotation` is another word for `orientation`. */
const byGeometry = <P, O>(
  position: z.ZodType<number, P>,
  orientation: z.ZodType<number, O>,
): z.ZodType<ByGeometry, { position?: P; orientation?: O; rotation?: O }> =>
  z
    .strictObject({
      position: position.optional(),
      orientation: orientation.optional(),
      rotation: orientation.optional(),
    })
    .transform(({ rotation, ...keys }) => ({ orientation: rotation, ...keys }));

const threshold = z.union([
  length.transform((position): ByGeometry => ({ position })),
  radians.transform((orientation): ByGeometry => ({ orientation })),
  byGeometry(length, radians),
]);
const grid = z.union([
  z.literal(false),
  step.transform((position): ByGeometry => ({ position })),
  byGeometry(step, bits),
]);

const objectKeys = {
  use: z
    .string()
    .optional()
    .describe(
      'gasp, lockstep, dead-reckoning, snapshot, active, on-demand, interest, request, or one that a model file exports',
    ),
  scope: z.enum(['readers', 'everyone', 'nearby', 'on-demand']).optional().describe('Who gets a mirror'),
  radius: step.optional().describe('Of the scope nearby'),
  send: wordOr(['step', 'threshold', 'request'], rate)
    .optional()
    .describe('When a mirror is updated: step, threshold, request or a rate'),
  threshold: threshold.optional().describe('How wrong the mirrors may get before an update is sent'),
  heartbeat: span.optional().describe('The longest silence, when sending at a threshold'),
  estimate: z
    .string()
    .optional()
    .describe('hold, linear, quadratic, adaptive, a DIS algorithm, or one that a model file exports'),
  buffer: wordOr(['adaptive'], time).optional().describe('How far in the past a mirror is read, or adaptive'),
  smooth: z
    .union([time, z.literal(false).transform(() => 0)])
    .optional()
    .describe('How long a correction takes to fade in'),
  quantize: grid.optional().describe('A step, and bits for each component of a rotation'),
  discontinuities: z
    .union([z.boolean(), z.stringbool({ error: 'expected true or false' })])
    .optional()
    .describe('Whether jumps are detected. Declared ones always count.'),
};

const forObject = z.strictObject(objectKeys);
const forRun = z.strictObject({
  ...objectKeys,
  sync: z.enum(['bounded', 'lockstep', 'free']).optional(),
  latency: time.optional().describe('How far a controller may run ahead of its peers. Not the delay of the network.'),
  ownership: z
    .enum(['migrating', 'fixed'])
    .optional()
    .describe('With fixed, objects of active universes stay where they start'),
  peers: z.enum(['all', 'mirrors']).optional().describe('Whom a controller waits for'),
});

export const PATTERN_KEYS = Object.keys(forRun.shape);

export type PatternKeys = z.output<typeof forRun>;
/** A pattern as a scenario writes it. */
export type PatternDefinition = z.input<typeof forRun>;

const named = z.string().transform((use): PatternKeys => ({ use }));

export const runPattern: z.ZodType<PatternKeys, string | PatternDefinition> = z.union([named, forRun]);
export const objectPattern: z.ZodType<PatternKeys, string | z.input<typeof forObject>> = z.union([named, forObject]);
