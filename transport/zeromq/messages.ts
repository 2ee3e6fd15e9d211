import { z } from 'zod';
import type { Frame } from '../../core/control/frame.ts';
import type { Chunk } from '../../core/recording/recording.ts';
import type { SiteSummary } from '../outcome.ts';

/** Raise it with any change to a message or a frame. `hello`, `welcome` and `end` never change: they tell of a mismatch. */
export const PROTOCOL_VERSION = 2;

const count = z.int().min(0);
/** JSON writes Infinity as null. */
const dateOrNever = count.nullable().transform((dateUs) => dateUs ?? Infinity);

/** A report may have many thousands, which zod would take one at a time. */
const texts = z.custom<string[]>((value) => Array.isArray(value) && value.every((text) => typeof text === 'string'));

const halt = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('blocked'), awaited: z.array(count).readonly() }),
  z.object({ kind: z.literal('model'), object: z.string(), message: z.string(), trace: z.string() }),
]);

const summary = z
  .object({
    nextUs: dateOrNever,
    halt: halt.optional(),
    digest: z.tuple([count, count]).readonly(),
    objectSteps: count,
    peakMirrors: count,
    traffic: z.object({ packets: z.number(), bytes: z.number(), lost: z.number(), retransmitted: z.number() }),
    deliveredBytes: z.array(z.number()).readonly(),
    spaceBytes: z.array(z.tuple([z.string(), count]).readonly()).readonly(),
  })
  .transform((parsed): SiteSummary => ({ ...parsed, halt: parsed.halt }));

const ending = z.object({ status: z.enum(['finished', 'blocked', 'failed', 'refused']), message: z.string() });

/** How a run ended, as the gatherer tells the controllers. */
export type Ending = z.output<typeof ending>;

/** The part of each message that travels as JSON, in the order in which a run uses them. */
export const headSchema = z.discriminatedUnion('kind', [
  // The gatherer calls each controller, and checks its answer.
  z.object({ kind: z.literal('hello'), run: z.string() }),
  z.object({ kind: z.literal('welcome'), name: z.string(), manifest: z.record(z.string(), z.string()) }),
  // The controllers call one another.
  z.object({ kind: z.literal('meet'), addresses: z.array(z.string()) }),
  z.object({ kind: z.literal('peer'), run: z.string(), from: count }),
  z.object({ kind: z.literal('ready') }),
  // The gatherer reads each one's clock, and gives the start by that clock.
  z.object({ kind: z.literal('read-clock') }),
  z.object({ kind: z.literal('clock'), readingUs: count }),
  z.object({ kind: z.literal('start'), readingUs: count }),
  // From a controller to the gatherer.
  z.object({
    kind: z.literal('report'),
    summary,
    isLast: z.boolean(),
    tables: z.array(z.object({ kind: z.string(), name: z.string(), width: count, length: count, texts })),
  }),
  z.object({ kind: z.literal('fault'), culprit: count, reason: z.string() }),
  // The gatherer asks for the last report early, and lets everyone go.
  z.object({ kind: z.literal('stop') }),
  z.object({ kind: z.literal('end'), ending }),
  z.object({ kind: z.literal('pulse') }),
]);

type Head = z.output<typeof headSchema>;
export type HeadOf<Kind extends Head['kind']> = Extract<Head, { kind: Kind }>;

/** From one controller to each other, after every step. */
export interface StepMessage {
  readonly kind: 'step';
  readonly dateUs: number;
  readonly nextUs: number;
  readonly hasFailed: boolean;
  readonly wanted: readonly string[];
  readonly arrivalsUs: readonly number[];
  readonly isReliable: boolean;
  /** Only if the modelled one arrives. */
  readonly frame: Frame | undefined;
}

export type ReportMessage = Omit<HeadOf<'report'>, 'tables'> & { chunk: Chunk };
export type Message = Exclude<Head, { kind: 'report' }> | StepMessage | ReportMessage;
export type MessageOf<Kind extends Message['kind']> = Extract<Message, { kind: Kind }>;
