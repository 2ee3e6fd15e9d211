// All that a model can use. It runs in browsers as well as in Node.

export { z } from 'zod';

export { InputError, ModelError, unknownName } from './errors.ts';
export { math } from './math.ts';
export { hertz, microseconds, seconds, share } from './units.ts';
export { RandomStream, type RandomState } from './random.ts';
export { validate } from './validation.ts';

export type { SpawnOptions } from './objects/body.ts';
export { Component, type Host } from './objects/component.ts';
export type { Destination, SimEvent } from './objects/events.ts';
export type { Reading } from './objects/feed.ts';
export type { Input, InputOptions, PartOutput } from './objects/input.ts';
export type { Output, OutputOptions } from './objects/output.ts';
export type { Part, PartOptions } from './objects/part.ts';
export type { Replica, ReplicaOptions } from './objects/replica.ts';
export type { RunFile } from './objects/run-file.ts';
export type { Space } from './objects/space.ts';
export { Universe, type Inhabitant, type Resident } from './objects/universe.ts';
export { SimObject, type FileParser, type ModelClass, type ObjectKind, type Step } from './objects/sim-object.ts';

export { binaryType, type BinaryDefinition } from './signals/binary.ts';
export { defineEstimator, hold, linear, quadratic } from './signals/estimators.ts';
export type { Estimator, PredictorDefinition, Sample } from './signals/estimators.ts';
export type { ReadKind } from './signals/reader.ts';
export { angle, boolean, integer, pose, quaternion, real, string, vec3 } from './signals/types.ts';
export type { Pose, Quaternion, Vec3 } from './signals/types.ts';
export { defineType, interpolate, plainData, struct, withEstimator } from './signals/value-type.ts';
export type { TypeDefinition, ValueType } from './signals/value-type.ts';
