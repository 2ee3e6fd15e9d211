import { math } from '../../core/math.ts';
import { GAP_US } from '../../models/track.ts';
import { parseMotion, type Motion, type MotionOptions } from './motion.ts';
import { parseNetwork, type Network } from './network.ts';
import type { MahimahiTrace } from './network/mahimahi.ts';
import type { PingLog } from './network/ping.ts';
import type { RoundTripTable } from './network/round-trips.ts';
import { parseFile } from './text-file.ts';
import { stepsBetween, typicalStep } from './timestamps.ts';

interface MotionFigures extends Pick<Motion, 'columns' | 'timeUnit'> {
  kind: 'motion';
  samples: number;
  durationSeconds: number;
  /** In the file's own unit of length, gaps and jumps included. */
  pathLength: number;
  lengthUnit: string | null;
  /** From the median step. Null for a single sample. */
  rateHz: number | null;
  /** Steps so long that the track is held across them. */
  gaps: number;
  longestStepSeconds: number;
  hasOrientation: boolean;
}

/** All null if there is no round trip. */
export interface RoundTripFigures {
  minRttMs: number | null;
  medianRttMs: number | null;
  meanRttMs: number | null;
  p99RttMs: number | null;
  maxRttMs: number | null;
}

/** Round trips are those of the first reply to each probe. */
interface PingFigures extends RoundTripFigures {
  kind: 'ping';
  sent: number;
  received: number;
  duplicates: number;
  lossShare: number;
  durationSeconds: number;
}

interface MahimahiFigures {
  kind: 'mahimahi';
  chances: number;
  durationSeconds: number;
  meanMbitPerSecond: number;
  longestOutageSeconds: number;
}

/** Round trips are those between different regions. */
interface MatrixFigures extends RoundTripFigures {
  kind: 'matrix';
  regions: string[];
  /** Ordered pairs of different regions that have no round trip. */
  missingPairs: number;
}

type Figures = MotionFigures | PingFigures | MahimahiFigures | MatrixFigures;
export type Inspection = { format: 1; file: string; sha256: string; notes: string[] } & Figures;

const CHANCE_BITS = 1500 * 8;

const largest = (values: Float64Array): number => values.reduce((a, b) => Math.max(a, b), 0);

function roundTripFigures(roundTripsUs: Float64Array): RoundTripFigures {
  const sorted = roundTripsUs.toSorted();
  const { length } = sorted;
  const rank = (share: number): number | null =>
    length > 0 ? sorted[Math.max(0, Math.ceil(share * length) - 1)] / 1000 : null;
  const meanRttMs = length > 0 ? sorted.reduce((a, b) => a + b) / (1000 * length) : null;
  return { minRttMs: rank(0), medianRttMs: rank(0.5), meanRttMs, p99RttMs: rank(0.99), maxRttMs: rank(1) };
}

function motionFigures({ track, columns, timeUnit, lengthUnit }: Motion): MotionFigures {
  const { timesUs, positions: p, orientations } = track;
  const stepsUs = stepsBetween(timesUs);
  let pathLength = 0;
  for (let i = 3; i < p.length; i += 3) {
    pathLength += math.hypot(p[i] - p[i - 3], p[i + 1] - p[i - 2], p[i + 2] - p[i - 1]);
  }
  return {
    kind: 'motion',
    samples: timesUs.length,
    durationSeconds: (timesUs[timesUs.length - 1] - timesUs[0]) / 1e6,
    pathLength,
    lengthUnit: lengthUnit ?? null,
    rateHz: stepsUs.length > 0 ? 1e6 / typicalStep(stepsUs) : null,
    gaps: stepsUs.filter((stepUs) => stepUs > GAP_US).length,
    longestStepSeconds: largest(stepsUs) / 1e6,
    hasOrientation: orientations !== undefined,
    columns,
    timeUnit,
  };
}

function pingFigures({ pings, duplicates }: PingLog): PingFigures {
  const answeredUs = pings.roundTripUs.filter((us) => !Number.isNaN(us));
  const [sent, received] = [pings.sentUs.length, answeredUs.length];
  return {
    kind: 'ping',
    sent,
    received,
    duplicates,
    lossShare: (sent - received) / sent,
    durationSeconds: pings.durationUs / 1e6,
    ...roundTripFigures(answeredUs),
  };
}

function mahimahiFigures({ capacity: { chancesUs } }: MahimahiTrace): MahimahiFigures {
  const durationUs = chancesUs[chancesUs.length - 1];
  return {
    kind: 'mahimahi',
    chances: chancesUs.length,
    durationSeconds: durationUs / 1e6,
    meanMbitPerSecond: (chancesUs.length * CHANCE_BITS) / durationUs,
    longestOutageSeconds: Math.max(chancesUs[0], largest(stepsBetween(chancesUs))) / 1e6,
  };
}

function matrixFigures({ roundTripsUs }: RoundTripTable): MatrixFigures {
  const regions = [...roundTripsUs.keys()].sort();
  const betweenUs = [...roundTripsUs].flatMap(([from, row]) => [...row].flatMap(([to, us]) => (to === from ? [] : us)));
  const missingPairs = regions.length * (regions.length - 1) - betweenUs.length;
  return { kind: 'matrix', regions, missingPairs, ...roundTripFigures(Float64Array.from(betweenUs)) };
}

function figuresOf(read: Network | Motion): Figures {
  if ('track' in read) return motionFigures(read);
  if (read.kind === 'ping') return pingFigures(read);
  return read.kind === 'mahimahi' ? mahimahiFigures(read) : matrixFigures(read);
}

/** Says what a run would read in a motion or network file. */
export function inspect(path: string, options: MotionOptions = {}): Inspection {
  const read = parseFile(path, (text) => parseNetwork(text) ?? parseMotion(text, options));
  const areIdle = !('track' in read) && Object.values(options).some((value) => value !== undefined);
  const notes = areIdle ? [...read.notes, 'the options for motion files have no effect here'] : read.notes;
  return { format: 1, file: path, ...figuresOf(read), notes, sha256: read.sha256 };
}
