// Opens a glTF 2.0 file. three's loader cannot serve: it is asynchronous, and fetches its own files.

import { fromBase64 } from '@exodus/bytes/base64.js';
import { InputError } from '../../../core/index.ts';

/** Opens a file by the name that a library gives it. */
export type ReadFile = (file: string) => Uint8Array;

export interface Node {
  name?: string;
  children?: number[];
  mesh?: number;
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  extras?: object;
}

export interface Primitive {
  attributes: Record<string, number>;
  indices?: number;
  material?: number;
  mode?: number;
}

interface Gltf {
  asset: { version: string; copyright?: string };
  extensionsRequired?: string[];
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes: Node[];
  meshes: { name?: string; primitives: Primitive[] }[];
  materials: object[];
  textures: object[];
  samplers: object[];
  images: { uri?: string; bufferView?: number; mimeType?: string }[];
  accessors: { bufferView?: number; byteOffset?: number; componentType: number; count: number; sparse?: object }[];
  bufferViews: { buffer: number; byteOffset?: number; byteLength: number; byteStride?: number; target?: number }[];
  buffers: { uri?: string }[];
}

export interface Model {
  readonly gltf: Gltf;
  /** The nodes at the top of its scene. */
  readonly roots: readonly number[];
  bytesOfView(index: number): Uint8Array;
  bytesAt(uri: string): Uint8Array;
}

export const [UNSIGNED_INT, FLOAT] = [5125, 5126];
export const [GLB_MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function unpack(bytes: Uint8Array): [json: Uint8Array, binary: Uint8Array] {
  if (viewOf(bytes).getUint32(0, true) !== GLB_MAGIC) return [bytes, new Uint8Array()];
  const end = 20 + viewOf(bytes).getUint32(12, true);
  return [bytes.subarray(20, end), bytes.subarray(end + 8)];
}

function modelOf(file: string, read: ReadFile): Model {
  const [json, binary] = unpack(read(file));
  const gltf = JSON.parse(new TextDecoder().decode(json)) as Gltf;
  if (!gltf.asset.version.startsWith('2.')) throw new InputError(`${file} is glTF ${gltf.asset.version}, not 2.0`);
  const packing = gltf.extensionsRequired?.find((name) => /draco|meshopt|quantization|instancing|basisu/.test(name));
  if (packing) throw new InputError(`${file} needs ${packing}: export it without compression`);
  const bytesAt = (uri: string): Uint8Array =>
    uri.startsWith('data:')
      ? fromBase64(uri.split(',')[1])
      : read(file.replace(/[^/]*$/, '') + decodeURIComponent(uri));
  const buffers = gltf.buffers.map(({ uri }) => (uri === undefined ? binary : bytesAt(uri)));
  const bytesOfView = (index: number): Uint8Array => {
    const { buffer, byteOffset = 0, byteLength } = gltf.bufferViews[index];
    if (byteOffset + byteLength > buffers[buffer].length) throw new RangeError();
    return buffers[buffer].subarray(byteOffset, byteOffset + byteLength);
  };
  return { gltf, roots: gltf.scenes?.[gltf.scene ?? 0].nodes ?? [], bytesOfView, bytesAt };
}

/** What `use` makes of a `.gltf` or `.glb` file. Whatever is missing or out of range in that fails where it is used. */
export function withModel<T>(file: string, read: ReadFile, use: (model: Model) => T): T {
  const open: ReadFile = (name) => {
    try {
      return read(name);
    } catch (error) {
      throw error instanceof InputError ? error : new InputError(`cannot open ${name}: ${(error as Error).message}`);
    }
  };
  try {
    return use(modelOf(file, open));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${file} is not a glTF model, or is damaged or cut short`);
  }
}
