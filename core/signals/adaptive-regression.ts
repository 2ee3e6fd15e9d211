// Least squares over a stream of examples. An example has one row of terms for each axis, and all axes share their
// weights: that learns faster, and makes the result the same whichever way the axes point.

export const TERMS = 10;

/** Symmetric and triangular matrices keep their lower half, row after row. */
const rowStart = (row: number): number => (row * (row + 1)) >> 1;
const zeros = (length: number): number[] => new Array<number>(length).fill(0);

const work = new Float64Array(TERMS);

/** Sums over the examples so far, in which older ones have faded. */
export interface Moments {
  readonly termByTerm: number[];
  readonly termByOutcome: number[];
}

export interface Fit {
  readonly weights: number[];
  /** Cholesky's factor of the terms' moments, its diagonal inverted to spare divisions. Empty until something moves. */
  readonly factor: number[];
}

export const noMoments = (): Moments => ({ termByTerm: zeros(rowStart(TERMS)), termByOutcome: zeros(TERMS) });
export const noFit = (): Fit => ({ weights: zeros(TERMS), factor: [] });

export function fade({ termByTerm, termByOutcome }: Moments, share: number): void {
  for (let i = 0; i < termByTerm.length; i++) termByTerm[i] *= share;
  for (let i = 0; i < TERMS; i++) termByOutcome[i] *= share;
}

export function addRow(moments: Moments, terms: Float64Array, at: number, outcome: number): void {
  const { termByTerm, termByOutcome } = moments;
  for (let row = 0, cell = 0; row < TERMS; row++) {
    const term = terms[at + row];
    termByOutcome[row] += term * outcome;
    for (let column = 0; column <= row; column++) termByTerm[cell++] += term * terms[at + column];
  }
}

/** A share of the terms' total size, added to each so that terms which repeat one another still have one solution. */
const LEAST_RIDGE = 1e-11;

/** The weights that least miss the outcomes, where each weight squared costs `ridge` too. */
export function solve({ termByTerm, termByOutcome }: Moments, ridge: number): Fit {
  let size = 0;
  for (let row = 0; row < TERMS; row++) size += termByTerm[rowStart(row) + row];
  if (size === 0) return noFit();

  const factor = factorise(termByTerm, ridge + LEAST_RIDGE * size);
  if (!factor) return noFit();

  work.set(termByOutcome);
  substitute(factor, work, 0);
  const weights = zeros(TERMS);
  for (let row = TERMS - 1; row >= 0; row--) {
    weights[row] = work[row] * factor[rowStart(row) + row];
    for (let i = 0; i < row; i++) work[i] -= factor[rowStart(row) + i] * weights[row];
  }
  return weights.every(Number.isFinite) ? { weights, factor } : noFit();
}

export function predict({ weights }: Fit, terms: Float64Array, at: number): number {
  let sum = 0;
  for (let i = 0; i < TERMS; i++) sum += weights[i] * terms[at + i];
  return sum;
}

/** How new a row is to a fit: well under 1 among the rows that it has seen, and without bound away from them. */
export function leverage({ factor }: Fit, terms: Float64Array, at: number): number {
  if (factor.length === 0) return Infinity;
  return substitute(factor, terms, at);
}

/** Divides a row by a triangular matrix, into `work`. Returns the squared length of that. */
function substitute(factor: readonly number[], terms: Float64Array, at: number): number {
  let sum = 0;
  for (let row = 0, cell = 0; row < TERMS; row++) {
    let rest = terms[at + row];
    for (let i = 0; i < row; i++) rest -= factor[cell++] * work[i];
    work[row] = rest *= factor[cell++];
    sum += rest * rest;
  }
  return sum;
}

/** Cholesky's factor of a symmetric matrix with `ridge` added along its diagonal. None if rounding leaves it singular. */
function factorise(matrix: readonly number[], ridge: number): number[] | undefined {
  const factor = matrix.slice();
  for (let row = 0; row < TERMS; row++) {
    const at = rowStart(row);
    factor[at + row] += ridge;
    for (let column = 0; column <= row; column++) {
      const other = rowStart(column);
      let rest = factor[at + column];
      for (let i = 0; i < column; i++) rest -= factor[at + i] * factor[other + i];
      if (column === row && !(rest > 0)) return undefined;
      factor[at + column] = column === row ? 1 / Math.sqrt(rest) : rest * factor[other + column];
    }
  }
  return factor;
}
