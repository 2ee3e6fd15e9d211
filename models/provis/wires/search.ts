// Task-level routing by a genetic algorithm. Its state is plain data, and how it is sliced does not change its result.

import { RandomStream, type RandomState } from '../../../core/index.ts';
import type { Wire } from '../prototype/prototype.ts';
import { Fitness, type Score } from './fitness.ts';
import { Breeder, chainOf, type Genome } from './genome.ts';
import type { RoutingTask } from './task.ts';

interface Individual extends Score {
  readonly genome: Genome;
}

type Routing = { readonly found: true; readonly wire: Wire } | { readonly found: false; readonly reason: string };

export interface Search {
  readonly task: RoutingTask;
  readonly random: RandomState;
  readonly generation: number;
  /** The generation at which it ends. It comes forward when the first route is found. */
  readonly lastGeneration: number;
  /** The fittest first. */
  readonly population: readonly Individual[];
  /** The fitness that this population last made a real gain to, and when. */
  readonly gain: { readonly fitness: number; readonly generation: number };
  /** Of all populations: the cheapest route, or else the nearest miss. */
  readonly best?: Individual;
  /** Set once it has ended. */
  readonly result?: Routing;
}

const POPULATION = 48;
const ELITE = 4;
const MOST_GENERATIONS = 600;
/** Generations that go on shortening a route once there is one. */
const POLISH = 40;
/** Generations without gain, after which a population is taken to be caught behind an obstacle and is drawn afresh. */
const PATIENCE = 12;

const fitnessOf = ({ fault, cost }: Score): number => cost + 30 * fault;
const isRoute = ({ fault }: Score): number => Number(fault === 0);
const byFitness = (a: Score, b: Score): number => isRoute(b) - isRoute(a) || fitnessOf(a) - fitnessOf(b);

export function startSearch(task: RoutingTask, seed: number): Search {
  const reason = new Fitness(task).hopeless();
  return {
    task,
    random: new RandomStream(seed, 'routing').save(),
    generation: 0,
    lastGeneration: MOST_GENERATIONS,
    population: [],
    gain: { fitness: 0, generation: 0 },
    ...(reason && { result: { found: false, reason: `there is no route: ${reason}` } }),
  };
}

function offspring(parents: readonly Individual[], breeder: Breeder): Genome {
  const parent = (): Genome => parents[Math.min(...[0, 1, 2].map(() => breeder.below(parents.length)))].genome;
  const child = breeder.mutate(breeder.below(3) === 0 ? breeder.cross(parent(), parent()) : parent());
  return breeder.below(3) === 0 ? breeder.mutate(child) : child;
}

function nextGeneration(search: Search, breeder: Breeder, fitness: Fitness): Search {
  const generation = search.generation + 1;
  const isCaught = search.best?.fault !== 0 && generation - search.gain.generation > PATIENCE;
  const parents = isCaught ? [] : search.population;
  const population = parents.slice(0, ELITE);
  while (population.length < POPULATION) {
    const genome = parents.length === 0 || breeder.below(12) === 0 ? breeder.fresh() : offspring(parents, breeder);
    population.push({ genome, ...fitness.score(genome) });
  }
  const [leader] = population.sort(byFitness);
  const hasGained = parents.length === 0 || fitnessOf(leader) < 0.97 * search.gain.fitness;
  return {
    ...search,
    generation,
    lastGeneration: leader.fault === 0 ? Math.min(search.lastGeneration, generation + POLISH) : search.lastGeneration,
    population,
    gain: hasGained ? { fitness: fitnessOf(leader), generation } : search.gain,
    best: search.best && byFitness(search.best, leader) <= 0 ? search.best : leader,
  };
}

/** The best wire so far, for a view to show. It may still break the task's rules. */
export const draftOf = ({ task, best }: Search): Wire | undefined =>
  best && { points: chainOf(task, best.genome).points, radius: task.radius, bendRadius: task.bendRadius };

function resultOf(search: Search, fitness: Fitness): Routing {
  const wire = draftOf(search);
  const complaints = new Set<string>();
  if (search.best) fitness.score(search.best.genome, complaints);
  if (wire && complaints.size === 0) return { found: true, wire };
  const reason = `no route was found in ${search.generation} generations: the best try ${[...complaints].join(', and ')}`;
  return { found: false, reason };
}

/** Runs some more generations, or to the end. */
export function advance(search: Search, generations = Infinity): Search {
  if (search.result) return search;
  const random = new RandomStream(0, 'routing');
  random.restore(search.random);
  const [breeder, fitness] = [new Breeder(search.task, random), new Fitness(search.task)];
  for (let left = generations; left > 0 && search.generation < search.lastGeneration; left--) {
    search = nextGeneration(search, breeder, fitness);
  }
  const hasEnded = search.generation === search.lastGeneration;
  return { ...search, random: random.save(), ...(hasEnded && { result: resultOf(search, fitness) }) };
}
