import { timeUnitNamed, type TimeUnit } from '../time-units.ts';

/** A column's name, taken apart: `Head.PosX (m)` has the words head, pos and x, and the unit m. */
export interface ColumnName {
  readonly written: string;
  readonly words: readonly string[];
  /** From brackets, or from a row of units under the header. */
  readonly unit?: string;
}

type Axis = 'x' | 'y' | 'z' | 'w';

/** Columns that differ only in their axis. */
export interface Vector {
  /** Whose it is: `left_hand` for `LeftHandPosX`, and empty for `pos_x`. */
  readonly owner: string;
  /** `unmarked` may be a position, but does not say so. */
  readonly kind: 'position' | 'unmarked' | 'quaternion' | 'other';
  readonly columns: Partial<Record<Axis, number>>;
}

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.replaceAll(' ', '|')})$`);

const POSITIONS = 'pos position loc location trans translation coord coords coordinate';
const ROTATIONS = 'quat quaternion rot rotation ori orient orientation';
const POSITION = anyOf(`p t ${POSITIONS}`);
const ROTATION = anyOf(`q ${ROTATIONS}`);
const LENGTH = anyOf('m [ckm]m [uµμ]m (centi|milli|kilo)?met(er|re)s? ft feet yd yards? inch(es)? px pixels?');
const NOT_A_PLACE = anyOf(
  'v d dd dot vel velocity speed delta diff acc accel acceleration accelerometer gyr gyro gyroscope gravity mag bias ' +
    'ang angle angles angular omega euler deg degrees rad radians twist force torque scale size extent ' +
    'dir direction forward normal std stddev sd sigma var variance cov covariance err error',
);
/** An axis run together with what it measures, or a time with its unit: `tx`, `headposx`, `xpos`, `timems`. */
const GLUED = [
  new RegExp(`^(.*?)(${`${POSITIONS} ${ROTATIONS}`.replaceAll(' ', '|')})([xyzw])$`),
  new RegExp(`^([xyzw])(${`${POSITIONS} ${ROTATIONS}`.replaceAll(' ', '|')})$`),
  /^([ptqr])([xyzw])$/,
  /^(.*time|.*stamp|elapsed|t)([mun]s|[mun]?secs?|(?:milli|micro|nano)?seconds|millis|micros|nanos)$/,
];
const BRACKETS = /[[(]([^[\]()]*)[\])]$/;
const WORD_BREAK = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\d)(?=\p{L})|(?<=\p{L})(?=\d)/gu;
const LONGEST_NAME = 200;

const isAxis = (word: string): word is Axis => /^[xyzw]$/.test(word);
const unglue = (word: string): string[] => GLUED.map((glued) => glued.exec(word)?.slice(1)).find(Boolean) ?? [word];

/** Numbered parts as axes. A numbered quaternion has w first, as in PX4's `q[0]`. */
const withAxes = (name: string): string =>
  name
    .replace(/(?<![a-z])q(?:uat)?[_.[]?([0-3])\]?$/i, (_, index: string) => `q_${'wxyz'[Number(index)]}`)
    .replace(/(?<=pos|position)\[([0-2])\]$/i, (_, index: string) => `_${'xyz'[Number(index)]}`);

export function parseColumnName(written: string, unitBelow?: string): ColumnName {
  const name = withAxes(written);
  const bracketed = BRACKETS.exec(name)?.[1].trim();
  const unit = /^[xyzw]$/i.test(bracketed ?? '') ? undefined : bracketed;
  const parts = (unit === undefined ? name : withAxes(name.replace(BRACKETS, '').trimEnd()))
    .slice(0, LONGEST_NAME)
    .replace(/[23][dD](?![a-z])/, ' ')
    .replace(WORD_BREAK, ' ')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u);
  // In `y_px` the axis is y, and px are pixels.
  const words = (parts.some(isAxis) ? parts : parts.flatMap(unglue)).filter(Boolean);
  return { written, words, unit: unit || unitBelow?.replace(/[[\]()]/g, '') || undefined };
}

export const isUnitName = (word: string): boolean => LENGTH.test(word) || timeUnitNamed(word) !== undefined;

export const lengthUnitOf = ({ words, unit }: ColumnName): string | undefined =>
  // A header in capitals means the same unit.
  unit !== undefined && LENGTH.test(unit.toLowerCase())
    ? unit.toLowerCase()
    : (unit ?? words.slice(1).findLast((word) => LENGTH.test(word)));

export const timeUnitOf = ({ words, unit }: ColumnName): TimeUnit | undefined =>
  [...words, ...(unit?.split(/[\s_]+/) ?? [])].map(timeUnitNamed).findLast(Boolean);

const TIME = anyOf('t ts time times timestamp timestamps stamp datetime epoch elapsed utc zeit temps tiempo tempo');
const GLUED_TIME = /^(?:unix|epoch|sim|game|real|system|elapsed|gps|utc|local)time(?:stamp)?$/;
const NOT_A_MOMENT = anyOf('d delta diff step interval duration zone offset scale left remaining');
const COUNTER = anyOf('frames? ticks? step timestep sample');

/** How surely a column holds the time of its row, from 0 (not at all) to 4. */
export function timeRank({ words }: ColumnName): number {
  const rest = words.filter((word) => !timeUnitNamed(word));
  if (rest.length === 0) return words.some((word) => /^(.*sec|millis|micros|nanos|ms$)/.test(word)) ? 3 : 0;
  if (rest.every((word) => TIME.test(word))) return 4;
  const namesTime = rest.some((word) => TIME.test(word) || GLUED_TIME.test(word));
  if (namesTime && !rest.some((word) => NOT_A_MOMENT.test(word) || isAxis(word))) return 3;
  if (rest.join() === 'date') return 2;
  return rest.some((word) => COUNTER.test(word)) && rest.length <= 2 ? 1 : 0;
}

const THINGS =
  'track player object obj agent entity vehicle body marker person ped pedestrian actor robot drone device';
const TRACK_ID = new RegExp(
  `^(?:u?u?id|name|(?:${THINGS.replaceAll(' ', '|')}|user|subject|participant|trial|particle|tag|node|childframe)(?:id|name)?)$`,
);

export const namesTrack = ({ words }: ColumnName): boolean => TRACK_ID.test(words.join('').replace(/^field/, ''));

function kindOf(words: readonly string[], columns: Vector['columns'], unit = ''): Vector['kind'] {
  if (words.some((word) => NOT_A_PLACE.test(word))) return 'other';
  if (Object.keys(columns).length === 4 && !words.some((word) => POSITION.test(word))) return 'quaternion';
  if (columns.x === undefined || columns.y === undefined || /\/|s\^|deg|rad|°/i.test(unit)) return 'other';
  if (words.length === 0 || words.some((word) => POSITION.test(word))) return 'position';
  return words.some((word) => ROTATION.test(word)) ? 'other' : 'unmarked';
}

export function vectorsIn(names: readonly ColumnName[]): Vector[] {
  const found: { words: string[]; columns: Vector['columns']; unit?: string }[] = [];
  const open = new Map<string, (typeof found)[number]>();
  names.forEach((name, column) => {
    const at = name.words.findLastIndex(isAxis);
    if (at < 0) return;
    const axis = name.words[at] as Axis;
    const words = name.words.filter((word, i) => i < at || (i > at && !LENGTH.test(word) && word !== 'axis'));
    let vector = open.get(words.join());
    // Motion-capture exports repeat a bare X, Y, Z for each body.
    if (!vector || axis in vector.columns) found.push((vector = { words, columns: {}, unit: name.unit }));
    open.set(words.join(), vector);
    vector.columns[axis] = column;
  });
  return found.map(({ words, columns, unit }) => ({
    owner: words.filter((word) => ![POSITION, ROTATION].some((measure) => measure.test(word))).join('_'),
    kind: kindOf(words, columns, unit),
    columns,
  }));
}
