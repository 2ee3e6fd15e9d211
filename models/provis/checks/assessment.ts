// What the Expert knows of a prototype.

import type { Vec3 } from '../../../core/index.ts';
import type { Named } from '../documents.ts';
import { along, compose, into, lengthOf, ORIGIN, outOf, tidy } from '../geometry/poses.ts';
import { solidsOf } from '../geometry/solids.ts';
import { pulledPlugs } from '../prototype/kinematics.ts';
import { assemblyOf, kindOf, rootsOf, solidsOfPart, wireGeometry, type Prototype } from '../prototype/prototype.ts';
import { gapBetween, overlap } from './collision.ts';

interface Budget {
  readonly massKg: number;
  readonly drawsW: number;
  readonly suppliesW: number;
}

interface Finding {
  readonly about: 'power' | 'mass' | 'balance' | 'loose' | 'overlap' | 'wire';
  /** Parts and wires. */
  readonly offenders: readonly string[];
  readonly message: string;
}

export interface Assessment extends Budget {
  readonly centreOfMass: Vec3;
  /** Supplied less drawn. */
  readonly marginW: number;
  readonly subsystems: Named<Budget>;
  /** Empty if the prototype is sound. */
  readonly findings: readonly Finding[];
}

/** The widest gap that a joint bridges. */
const BRACKET = 0.05;

const figure = (value: number): number => Number(value.toPrecision(12));
const brief = (value: number): number => Number(value.toPrecision(4));

function budgetOf(prototype: Prototype, parts: readonly string[]): Budget {
  const total = (key: keyof Budget): number =>
    figure(parts.reduce((sum, part) => sum + kindOf(prototype, part)[key], 0));
  return { massKg: total('massKg'), drawsW: total('drawsW'), suppliesW: total('suppliesW') };
}

/** The fewest parts whose shares make up an excess. */
function largest(parts: readonly string[], shareOf: (part: string) => number, excess: number): string[] {
  return parts
    .toSorted((a, b) => shareOf(b) - shareOf(a))
    .filter((part) => {
      const isNeeded = excess > 1e-9 && shareOf(part) > 0;
      excess -= shareOf(part);
      return isNeeded;
    });
}

const centreOf = (prototype: Prototype, part: string): Vec3 =>
  outOf(prototype.parts[part], kindOf(prototype, part).centreOfMass ?? ORIGIN);

function* overruns(prototype: Prototype, parts: string[], main: string, centre: Vec3): Generator<Finding> {
  const { massKg, drawsW, suppliesW } = budgetOf(prototype, parts);
  const { massKg: mostKg = Infinity, offAxis = Infinity } = prototype.limits;
  const over = (about: Finding['about'], fact: string, excess: number, shareOf: (part: string) => number): Finding => {
    const offenders = largest(parts, shareOf, excess);
    return { about, offenders, message: `${fact}, most of all because of ${offenders.join(', ')}` };
  };
  if (drawsW > suppliesW) {
    const fact = `${drawsW} W are drawn and only ${suppliesW} W supplied`;
    yield over('power', fact, drawsW - suppliesW, (part) => kindOf(prototype, part).drawsW);
  }
  if (massKg > mostKg) {
    const fact = `the mass is ${massKg} kg, over the limit of ${mostKg} kg`;
    yield over('mass', fact, massKg - mostKg, (part) => kindOf(prototype, part).massKg);
  }
  const lean = { ...into(prototype.parts[main], centre), y: 0 };
  const off = lengthOf(lean);
  if (off > offAxis + 1e-9) {
    const fact = `the centre of mass is ${brief(off)} m off the axis of ${main}, over the limit of ${offAxis} m`;
    yield over('balance', fact, (off - offAxis) * massKg, (part) => {
      const { x, z } = into(prototype.parts[main], centreOf(prototype, part));
      return (kindOf(prototype, part).massKg * (x * lean.x + z * lean.z)) / off;
    });
  }
}

function* looseParts(prototype: Prototype, parts: string[], main: string): Generator<Finding> {
  const held = new Set(assemblyOf(prototype, main));
  for (const part of parts) {
    if (!held.has(part)) yield { about: 'loose', offenders: [part], message: `${part} is not joined to ${main}` };
    else if (part !== main) {
      const { parent, rest } = prototype.joints[part];
      const atRest = solidsOfPart(prototype, part, compose(prototype.parts[parent], rest));
      if (gapBetween(atRest, solidsOfPart(prototype, parent), BRACKET)) continue;
      yield {
        about: 'loose',
        offenders: [part],
        message: `${part} is joined to ${parent}, but is over ${BRACKET} m from it`,
      };
    }
  }
}

function* clashes(prototype: Prototype, parts: string[]): Generator<Finding> {
  const solids = parts.map((part) => solidsOfPart(prototype, part));
  for (const [i, part] of parts.entries()) {
    for (const other of parts.filter((_, j) => j > i && overlap(solids[i], solids[j]))) {
      yield { about: 'overlap', offenders: [part, other], message: `${part} and ${other} overlap` };
    }
  }
  for (const name of Object.keys(prototype.wires).sort()) {
    const wire = prototype.wires[name];
    const links = solidsOf(wireGeometry(wire));
    for (const part of parts.filter((_, i) => overlap(links, solids[i]))) {
      yield { about: 'wire', offenders: [name, part], message: `${name} runs through ${part}` };
    }
    for (const { part, gap } of pulledPlugs(wire, prototype.parts)) {
      yield {
        about: 'wire',
        offenders: [name, part],
        message: `${name} ends ${brief(gap)} m from its plug on ${part}`,
      };
    }
  }
}

export function assess(prototype: Prototype): Assessment {
  // In order of name, so that no sum depends on the order in which the parts were added.
  const parts = Object.keys(prototype.parts).sort();
  const budget = budgetOf(prototype, parts);
  const centreOfMass = tidy(
    parts.reduce(
      (sum, part) => along(sum, centreOf(prototype, part), kindOf(prototype, part).massKg / budget.massKg),
      ORIGIN,
    ),
  );
  const subsystemOf = (part: string): string => kindOf(prototype, part).subsystem;
  const subsystems = Object.fromEntries(
    [...new Set(parts.map(subsystemOf))].map((name) => [
      name,
      budgetOf(
        prototype,
        parts.filter((part) => subsystemOf(part) === name),
      ),
    ]),
  );
  // The main part carries the most parts; between equals, a structural one comes first, and then the heavier.
  const ranked = rootsOf(prototype)
    .sort()
    .map((root) => {
      const assembly = assemblyOf(prototype, root);
      return {
        root,
        count: assembly.length + (subsystemOf(root) === 'structure' ? 0.5 : 0),
        ...budgetOf(prototype, assembly),
      };
    });
  const main = ranked.sort((a, b) => b.count - a.count || b.massKg - a.massKg).at(0)?.root;
  const faults = main ? [...overruns(prototype, parts, main, centreOfMass), ...looseParts(prototype, parts, main)] : [];
  const findings = [...faults, ...clashes(prototype, parts)];
  return { ...budget, centreOfMass, marginW: figure(budget.suppliesW - budget.drawsW), subsystems, findings };
}
