import { fromPlainText, toPlainText } from '../plain-data.ts';
import { History, type StoredSample } from '../signals/history.ts';
import { JumpDetector } from '../signals/jump-detector.ts';
import { DRAFT, DRAFTED, JUMPED, NEWEST_LINE, SPARE } from '../signals/slot.ts';
import type { ValueType } from '../signals/value-type.ts';

export interface TrackRecord {
  /** As text, which keeps the sign of a zero. */
  readonly samples: string;
  readonly detector: number[] | undefined;
}

/** An output's history at its referential, where samples are drafted and jumps are decided. */
export class Track<T = unknown> extends History<T> {
  readonly detector: JumpDetector | undefined;

  constructor(type: ValueType<T>, detectsJumps: boolean) {
    super(type);
    if (detectsJumps && type.fields.some((field) => !field.isDiscrete)) this.detector = new JumpDetector(type);
  }

  get hasDraft(): boolean {
    return (this.words[this.header + DRAFT] & DRAFTED) !== 0;
  }

  /** Makes a value this step's draft. A declared jump stands until a sample carries it, even if the value is refused. */
  set(value: T): void {
    this.words[this.header + DRAFT] &= JUMPED;
    this.draft(value);
    this.words[this.header + DRAFT] |= DRAFTED;
  }

  declareJump(): void {
    this.words[this.header + DRAFT] |= JUMPED;
  }

  /** Whether the draft starts a segment. Ask once for each, since the detector learns from it. */
  isJump(timeUs: number, isFirst: boolean): boolean {
    const { numbers, words, header, detector } = this;
    if (!isFirst && !(words[header + DRAFT] & JUMPED)) {
      return detector?.isJump(numbers, words[header + SPARE], words[header + NEWEST_LINE], timeUs) ?? false;
    }
    detector?.restart();
    return true;
  }

  save(): TrackRecord {
    return { samples: toPlainText(this.latest()), detector: this.detector?.save() };
  }

  restore({ samples: text, detector }: TrackRecord): void {
    const samples = fromPlainText(text) as StoredSample[];
    this.clear();
    this.reserve(samples.length);
    for (const sample of samples) this.accept(sample);
    if (detector) this.detector?.restore(detector);
  }
}
