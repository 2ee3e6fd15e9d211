import { World } from '../core/control/world.ts';
import { InputError, unknownName } from '../core/errors.ts';
import type { Plan } from '../transport/plan.ts';
import { GUARANTEES } from './guarantees/names.ts';
import { optimiseFor, settingUp } from './engine-flags.ts';
import { checkLeftFiles } from './output/left-files.ts';
import { blamingModels } from './plan/blame.ts';
import { Catalogue } from './plan/catalogue.ts';
import { Controllers } from './plan/controllers.ts';
import { planFaults } from './plan/faults.ts';
import { InputFiles } from './plan/input-files.ts';
import { checkLimits, type Keeping } from './plan/limits.ts';
import { loadModels, type Models } from './plan/model-files.ts';
import { planNetwork } from './plan/network.ts';
import { planObjects } from './plan/objects.ts';
import { resolvePattern, type Pattern } from './plan/patterns.ts';
import { planScript } from './plan/script.ts';
import { planUniverses } from './plan/universes.ts';
import { warningsOf } from './plan/warnings.ts';
import { planWatching } from './plan/watching.ts';
import type { FaultSpan } from './result.ts';
import { documentOf, located, readDocument, type ScenarioDocument } from './scenario/document.ts';
import { expandFamilies } from './scenario/families.ts';
import { withOverrides, type Overrides } from './scenario/overrides.ts';
import { parseScenario } from './scenario/parse.ts';
import type { ParsedScenario, Scenario } from './scenario/schema.ts';

export interface ScenarioOptions {
  /** Default: the scenario's. */
  seed?: number;
  /** Changes to the scenario, by path: `{ 'network.delay': '70ms' }`. */
  set?: Overrides;
  /** Classes and estimators that the scenario can name, besides those of its model files. */
  models?: object;
  /** What the paths of a scenario given as an object are relative to. Default: the working folder. */
  folder?: string;
}

/** A scenario that has been checked, with its files read and its models loaded: ready to run, any number of times. */
export interface Experiment {
  readonly name: string;
  /** As written, with the overrides. */
  readonly document: ScenarioDocument;
  readonly scenario: ParsedScenario;
  readonly pattern: Pattern;
  readonly plan: Plan;
  readonly models: Models;
  /** Those passed as an option, and not named by the scenario. */
  readonly givenModels: object;
  readonly catalogue: Catalogue;
  readonly files: InputFiles;
  readonly keeping: Keeping;
  readonly faults: FaultSpan[];
  readonly warnings: string[];
}

/** Throws an InputError for the first fault in the scenario or in a file that it names. */
export async function prepare(
  source: string | Scenario,
  options: ScenarioOptions = {},
  keeping?: Keeping,
): Promise<Experiment> {
  const { seed, set, folder } = options;
  const written = typeof source === 'string' ? readDocument(source) : documentOf(source, folder);
  return prepareDocument(
    withOverrides(written, { ...set, ...(seed !== undefined && { seed }) }),
    options.models,
    keeping,
  );
}

/** Each call evaluates the model files anew, so it inherits nothing that an earlier run left in them. */
export async function prepareDocument(
  document: ScenarioDocument,
  givenModels: object = {},
  keeping: Keeping = 'memory',
): Promise<Experiment> {
  try {
    const scenario = parseScenario(document);
    const files = new InputFiles(document.folder);
    const loaded = await load(scenario, files, givenModels);
    const parts = { files, givenModels, keeping, ...loaded };
    return settingUp(() => blamingModels(loaded.models, () => assemble(document, scenario, parts)));
  } catch (error) {
    throw located(error, document);
  }
}

/** The same with some keys changed. It keeps the models and files already loaded, so it is cheap. */
export function vary(experiment: Experiment, overrides: Overrides): Experiment {
  const document = withOverrides(experiment.document, overrides);
  try {
    return blamingModels(experiment.models, () => assemble(document, parseScenario(document, experiment), experiment));
  } catch (error) {
    throw located(error, document);
  }
}

/** The same with its model files evaluated anew. Its other files are not read again. */
export async function withFreshModels(experiment: Experiment): Promise<Experiment> {
  const { scenario, files, givenModels } = experiment;
  return scenario.models.length === 0
    ? experiment
    : vary({ ...experiment, ...(await load(scenario, files, givenModels)) }, {});
}

async function load(
  scenario: ParsedScenario,
  files: InputFiles,
  givenModels: object,
): Promise<Pick<Experiment, 'models' | 'catalogue'>> {
  const models = await loadModels(scenario.models, files);
  const catalogue = new Catalogue();
  models.modules.forEach((exports, i) => {
    if (catalogue.add(exports, ['models', i]) > 0) return;
    const reason = 'this file exports no class that extends SimObject, and no invariant, pattern or estimator';
    throw new InputError(reason, { path: ['models', i] });
  });
  catalogue.add(givenModels, []);
  await catalogue.completeFor(scenario);
  return { models, catalogue };
}

function checkRequired(required: readonly string[], { invariants }: Catalogue): void {
  const known = [...GUARANTEES, ...invariants.keys()];
  required.forEach((name, i) => {
    if (!known.includes(name)) throw new InputError(unknownName('guarantee', name, known), { path: ['require', i] });
  });
}

function assemble(
  document: ScenarioDocument,
  scenario: ParsedScenario,
  {
    files,
    models,
    givenModels,
    catalogue,
    keeping,
  }: Pick<Experiment, 'files' | 'models' | 'givenModels' | 'catalogue' | 'keeping'>,
): Experiment {
  checkRequired(scenario.require, catalogue);
  const members = expandFamilies(scenario.objects);
  optimiseFor(members.length);
  const controllers = new Controllers(scenario, members);
  const pattern = resolvePattern(scenario.pattern, catalogue.patterns, ['pattern']);
  const faults = planFaults(scenario.faults, controllers);
  const network = planNetwork(scenario, controllers, files);
  const universes = planUniverses(scenario.universes, members, catalogue, controllers);
  const { spaces } = scenario;
  const world = new World({
    seed: scenario.seed,
    durationUs: scenario.duration,
    sync: pattern.sync,
    latencyUs: pattern.latencyUs,
    peers: pattern.peers,
    ownership: pattern.ownership,
    universes,
    controllers: controllers.all,
    objects: planObjects(members, { catalogue, controllers, universes, pattern, spaces, files }),
    classes: catalogue.classes,
  });
  const plan: Plan = {
    world,
    hosts: faults.hosts,
    link: (from, to) => ({ ...network(from, to), outages: faults.outages(from, to) }),
    isPaced: scenario.pace !== 'none',
    script: planScript(scenario.events, world),
    watching: planWatching(scenario, world, catalogue.invariants.size > 0),
  };
  checkLimits(plan, keeping);
  checkLeftFiles(world);
  const name = scenario.name ?? document.defaultName;
  return {
    name,
    document,
    scenario,
    pattern,
    plan,
    files,
    models,
    givenModels,
    catalogue,
    keeping,
    faults: faults.spans,
    warnings: warningsOf(scenario, plan),
  };
}

/** Every file that it was prepared from. Workers read them again. */
export const filesOf = (source: unknown, { files }: Experiment): string[] => [
  ...(typeof source === 'string' ? [source] : []),
  ...files.used.keys(),
];
