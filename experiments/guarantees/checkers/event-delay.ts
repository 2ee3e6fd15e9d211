import { compareNames, isSpawned } from '../../../core/names.ts';
import type { Letter } from '../../../core/objects/events.ts';
import { periodUs } from '../../../core/rate.ts';
import type { Stay } from '../../measure/whereabouts.ts';
import type { Delivery } from '../evidence/delivery.ts';
import { keyOf, titleOf, type Posted } from '../evidence/events.ts';
import { firstStepUs, type Evidence, type Life } from '../evidence/evidence.ts';
import type { Bag, Mail } from '../evidence/mail.ts';
import { Tally } from '../tally.ts';
import type { Judgement } from '../verdict.ts';
import { NOT_GATED, seconds } from '../wording.ts';

/** Reports the handling of an event, for its first fault only. */
type Blame = (event: Posted, fault: string) => void;

/**
 * An event is handled once, in order, and within one period of its receiver plus the latency. With no gate there is no
 * such bound and so no case, but an event that is lost, repeated, early or out of order is reported all the same. One
 * that has to chase a migrating object has no such bound either, and is left to `ownership`.
 */
export function eventDelay(evidence: Evidence, delivery: Delivery, { bags, handled }: Mail): Judgement {
  const tally = new Tally('event-delay', 'ms');
  const heardUs = firstHearings(evidence, handled);
  const { sync, latencyUs } = evidence.settings;
  /** By sender and receiver: when the event before was handled. */
  const turnsUs = new Map<string, number>();

  function judgeDelay(event: Letter, timeUs: number | undefined): void {
    const { to, from, sentUs } = event;
    const life = evidence.lifeOf(to);
    const turnUs = turnsUs.get(`${from}\n${to}`) ?? -Infinity;
    if (evidence.plan.world.mobility) turnsUs.set(`${from}\n${to}`, timeUs ?? Infinity);
    // What is sent to an object before it is made may or may not find it.
    const stay = life && !(isSpawned(to) && life.bornUs > sentUs + 1) && evidence.whereabouts.stayAt(to, sentUs);
    if (!stay) return;
    const sender = evidence.ownerOf(from, sentUs);
    const isStranger = sender !== undefined && delivery.areStrangers(sender, stay.owner);
    const arrivedUs = sender === undefined ? sentUs : delivery.seenByUs(sender, stay.owner, sentUs);
    const directUs = firstStepUs(life, arrivedUs);
    const isBounded =
      (!isStranger || sentUs >= (heardUs.get(`${sender} ${stay.owner}`) ?? Infinity)) &&
      turnUs <= directUs &&
      (stay.untilUs === Infinity || directUs < stay.untilUs) &&
      (sender === undefined || isWellAddressed(event, sender, stay, evidence, delivery));
    const dueUs = isBounded ? directUs : Infinity;
    const earliestUs = sender === undefined ? sentUs : sentUs + 1 + (sync === 'lockstep' ? latencyUs : 0);

    if (timeUs === undefined) {
      if (dueUs >= evidence.sites[stay.owner].nextUs) return;
      return tally.fail(to, dueUs, `${to} never handled ${titleOf(event)}, which was due by ${seconds(dueUs)}`);
    }
    const margin = evidence.isGated && isBounded ? marginMs(life, latencyUs, sentUs, timeUs) : undefined;
    if (timeUs < earliestUs || timeUs > dueUs) {
      const limit = timeUs > dueUs ? `was due by ${seconds(dueUs)}` : `was not due before ${seconds(earliestUs)}`;
      tally.fail(to, timeUs, `at ${seconds(timeUs)}, ${to} handled ${titleOf(event)}, which ${limit}`, margin);
    } else if (margin !== undefined) {
      tally.pass(margin);
    }
  }

  const blamed = new Set<string>();
  const blame: Blame = (event, fault) => {
    const { to, timeUs } = event;
    const handling = `${timeUs} ${keyOf(event)}`;
    if (!blamed.has(handling)) tally.fail(to, timeUs, `at ${seconds(timeUs)}, ${to} handled ${titleOf(event)}${fault}`);
    blamed.add(handling);
  };
  for (const bag of bags) judgeHandling(evidence, bag, blame);
  judgeOrder(handled, blame);
  for (const bag of bags) {
    const firstHandledUs = new Map(bag.handled.map((event) => [keyOf(event), event.timeUs] as const).reverse());
    for (const [key, event] of bag.sent) judgeDelay(event, firstHandledUs.get(key));
  }
  return tally.judgement(evidence.isGated ? 'no event was handled' : NOT_GATED);
}

/** Whether the sender's controller must have known where the receiver was. */
function isWellAddressed(
  { to, sentUs }: Letter,
  sender: number,
  stay: Stay,
  evidence: Evidence,
  delivery: Delivery,
): boolean {
  const { owner, fromUs } = stay;
  if (fromUs > -Infinity) {
    return (
      sender === owner || (!delivery.areStrangers(owner, sender) && delivery.seenByUs(owner, sender, fromUs) <= sentUs)
    );
  }
  // With no news of its birth, an object is looked for with its ancestor.
  const ancestor = evidence.plan.world.ancestorOf(to)?.spec;
  return !ancestor || (ancestor.owner === owner && !evidence.whereabouts.passages.has(ancestor.name));
}

/** For a receiver that joins late, the wait starts when it does. */
const marginMs = ({ rateHz, bornUs }: Life, latencyUs: number, sentUs: number, timeUs: number): number =>
  (periodUs(rateHz) + latencyUs - (timeUs - Math.max(sentUs, bornUs - 1))) / 1e3;

/** Judges what was handled against what was sent. */
function judgeHandling(evidence: Evidence, { sent, handled }: Bag, blame: Blame): void {
  const done = new Set<string>();

  function faultOf(event: Posted): string | undefined {
    const { from, to, type, text, sentUs } = event;
    if (done.has(keyOf(event))) return ' a second time';
    const original = sent.get(keyOf(event));
    const sender = evidence.ownerOf(from, sentUs);
    const wholeUs = evidence.lifeOf(from)?.isMovable ? evidence.wholeUntilUs : evidence.sites[sender ?? 0].nextUs;
    const isRecorded = sender === undefined || sentUs < wholeUs;
    const isAsSent = original?.to === to && original.type === type && original.text === text;
    return isRecorded && !(isAsSent && original.sentUs === sentUs) ? ', but no such event was sent to it' : undefined;
  }

  for (const event of handled) {
    const fault = faultOf(event);
    if (fault) blame(event, fault);
    done.add(keyOf(event));
  }
}

function judgeOrder(handled: Iterable<Posted>, blame: Blame): void {
  const lastByReceiver = new Map<string, Posted>();
  const lastByPair = new Map<string, Posted>();
  for (const event of handled) {
    const { from, to, timeUs } = event;
    const inStep = lastByReceiver.get(to);
    const overtaker = [lastByPair.get(`${from}\n${to}`), inStep?.timeUs === timeUs ? inStep : undefined].find(
      (earlier) => earlier && comesAfter(earlier, event),
    );
    if (overtaker) blame(event, ` out of order, after ${titleOf(overtaker)}`);
    lastByReceiver.set(to, event);
    lastByPair.set(`${from}\n${to}`, event);
  }
}

const comesAfter = (a: Letter, b: Letter): boolean =>
  (a.sentUs - b.sentUs || compareNames(a.from, b.from) || a.sequence - b.sequence) > 0;

/** By sending and receiving controller: when a first event got through. From then on, a stranger is waited for. */
function firstHearings(evidence: Evidence, handled: Iterable<Posted>): Map<string, number> {
  const heardUs = new Map<string, number>();
  for (const { from, controller, timeUs, sentUs } of evidence.settings.peers === 'mirrors' &&
  !evidence.plan.world.mobility
    ? handled
    : []) {
    const pair = `${evidence.ownerOf(from, sentUs) ?? 'outside'} ${controller}`;
    if (!heardUs.has(pair)) heardUs.set(pair, timeUs);
  }
  return heardUs;
}
