import { CHECKPOINT } from '../../../core/recording/recording.ts';
import type { Passage } from '../../measure/whereabouts.ts';
import type { Delivery } from '../evidence/delivery.ts';
import { keyOf, titleOf } from '../evidence/events.ts';
import { firstStepUs, type Evidence, type Life } from '../evidence/evidence.ts';
import type { Bag, Mail } from '../evidence/mail.ts';
import { Tally } from '../tally.ts';
import type { Judgement } from '../verdict.ts';
import { seconds } from '../wording.ts';

/** An event in flight reaches some controller, perhaps the keeper from there, and then the owner. */
const MOST_HOPS = 3;

/** An object that can migrate never has two owners and is never lost, and it handles each of its events once. */
export function ownership(evidence: Evidence, delivery: Delivery, mail: Mail): Judgement {
  const tally = new Tally('ownership');
  if (evidence.plan.world.mobility) {
    for (const object of evidence.objects) {
      const life = evidence.lifeOf(object);
      if (life?.isMovable) judgeMoves(object, life, evidence, delivery, tally);
    }
    judgeSteps(evidence, tally);
    for (const bag of mail.bags) judgeOrders(evidence, delivery, bag, tally);
  }
  return tally.judgement('no object of an active universe migrated or was sent an event');
}

/** Departures and arrivals take turns, each arrival where the departure before it was bound. */
function judgeMoves(object: string, life: Life, evidence: Evidence, delivery: Delivery, tally: Tally): void {
  const { sites, settings } = evidence;
  const fail = (timeUs: number, message: string): void =>
    tally.fail(object, timeUs, `at ${seconds(timeUs)}, ${object} ${message}`);
  let owner = life.stays[0].owner;
  let departure: Passage | undefined;
  for (const passage of evidence.whereabouts.passages.get(object) ?? []) {
    const { controller, timeUs, isArrival, other } = passage;
    const here = evidence.nameOf(controller);
    // In a run that was cut short, one side of a move may be recorded without the other.
    if (timeUs >= evidence.wholeUntilUs) return;
    if (!isArrival && (departure ?? controller !== owner)) return fail(timeUs, `left ${here}, which did not own it`);
    if (
      isArrival &&
      !(departure?.other === controller && departure.controller === other && departure.timeUs < timeUs)
    ) {
      return fail(timeUs, `started on ${here}, though ${evidence.nameOf(owner)} had not handed it over to it`);
    }
    if (isArrival) tally.pass();
    [owner, departure] = [controller, isArrival ? undefined : passage];
  }
  const holder = departure?.other ?? owner;
  const { leavesUs } = settings.controllers[holder];
  const dueUs = departure ? delivery.seenByUs(owner, holder, departure.timeUs) : Infinity;
  if (departure && dueUs < sites[holder].nextUs && !delivery.areStrangers(owner, holder)) {
    fail(
      dueUs,
      `had not reached ${evidence.nameOf(holder)}, though it was handed over at ${seconds(departure.timeUs)}`,
    );
  } else if (leavesUs < Math.min(life.endUs, evidence.wholeUntilUs)) {
    fail(leavesUs, `was lost with ${evidence.nameOf(holder)}, which left`);
  }
}

/** Whatever controllers say of their hand-overs, an object's hash moves on only where it is owned. */
function judgeSteps(evidence: Evidence, tally: Tally): void {
  for (const controller of evidence.sites.keys()) {
    const checkpoints = evidence.tableOf('checkpoints', controller);
    for (const [object, row] of checkpoints.texts()) {
      const timeUs = checkpoints.get(row, CHECKPOINT.timeUs);
      if (!evidence.whereabouts.passages.has(object) || timeUs >= evidence.wholeUntilUs) continue;
      const stay = evidence.whereabouts.stayAt(object, timeUs);
      if (stay?.owner === controller && timeUs < stay.untilUs) continue;
      tally.fail(
        object,
        timeUs,
        `at ${seconds(timeUs)}, ${object} took a step on ${evidence.nameOf(controller)}, which did not own it`,
      );
    }
  }
}

function judgeOrders(evidence: Evidence, delivery: Delivery, { sent, handled }: Bag, tally: Tally): void {
  const done = new Set<string>();
  for (const event of handled) {
    const { to, timeUs } = event;
    if (!evidence.lifeOf(to)?.isMovable) continue;
    if (done.has(keyOf(event)))
      tally.fail(to, timeUs, `at ${seconds(timeUs)}, ${to} handled ${titleOf(event)} a second time`);
    else tally.pass();
    done.add(keyOf(event));
  }
  for (const [key, event] of sent) {
    const life = done.has(key) ? undefined : evidence.lifeOf(event.to);
    const last = life?.stays.at(-1);
    if (!life?.isMovable || last?.untilUs !== Infinity || life.bornUs > event.sentUs + 1) continue;
    // Once everyone knows where it has come to rest, nothing goes astray any more.
    let reachedUs = Math.max(event.sentUs, delivery.seenByAllUs(Math.max(last.fromUs, life.bornUs)));
    for (let hop = 0; hop < MOST_HOPS; hop++) reachedUs = delivery.seenByAllUs(reachedUs);
    const dueUs = firstStepUs(life, reachedUs);
    if (dueUs >= evidence.wholeUntilUs) continue;
    tally.fail(event.to, dueUs, `${event.to} never handled ${titleOf(event)}, which was due by ${seconds(dueUs)}`);
  }
}
