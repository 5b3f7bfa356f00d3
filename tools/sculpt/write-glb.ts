import {
  Document,
  NodeIO,
  type Accessor,
  type Material,
  type Node,
  type Primitive,
  type Scene,
  type Skin,
  type TypedArray,
} from '@gltf-transform/core';
import type { MappedPiece } from './bake.ts';
import { Pose, type Poses, type Transform } from './pose.ts';
import { onRight, type Bone } from './rig.ts';
import { mirror, range, snap, unit, type V3 } from './vectors.ts';
import { strongest } from './weights.ts';

export interface Model {
  name: string;
  bones: Bone[];
  legs: string[];
  poses: Poses;
  painted: MappedPiece[];
  paintPng: Uint8Array;
  eyes: MappedPiece[];
  eyesPng: Uint8Array;
  /** The baked light at a vertex, in linear colour. */
  shade: (p: V3, normal: V3) => V3;
}

type Store = (type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4', values: TypedArray) => Accessor;

type Rigged = Pick<Model, 'name' | 'bones' | 'legs' | 'poses'>;

interface Started {
  document: Document;
  store: Store;
  scene: Scene;
  skin: Skin;
  joints: Map<string | undefined, Node>;
}

/** A file that holds the skeleton and its skin. */
function startFile(model: Rigged): Started {
  const document = new Document();
  document.getRoot().getAsset().generator = 'Animus';
  const buffer = document.createBuffer();
  const store: Store = (type, values) => document.createAccessor().setType(type).setArray(values).setBuffer(buffer);
  const scene = document.createScene(model.name);
  document.getRoot().setDefaultScene(scene);

  const rest = new Pose(model.bones, model.legs);
  const skin = document.createSkin(model.name);
  const joints = new Map<string | undefined, Node>();
  for (const { name, parent } of model.bones) {
    const joint = document.createNode(name).setTranslation(rounded(rest, name, 'translation') as V3);
    (joints.get(parent) ?? scene).addChild(joint);
    joints.set(name, joint);
    skin.addJoint(joint);
  }
  const inverseBinds = skin
    .listJoints()
    .flatMap((joint) => [
      1,
      0,
      0,
      0,
      0,
      1,
      0,
      0,
      0,
      0,
      1,
      0,
      ...joint.getWorldTranslation().map((value) => 0 - value),
      1,
    ]);
  skin.setInverseBindMatrices(store('MAT4', Float32Array.from(inverseBinds)));

  return { document, store, scene, skin, joints };
}

/** Poses and no mesh. The skin stays, so that Blender opens the bones as an armature. */
export function writeLibrary(library: Rigged): Promise<Uint8Array> {
  const { document, store, joints } = startFile(library);
  addPoses(document, store, library, joints);
  return new NodeIO().writeBinary(document);
}

export function writeGlb(model: Model): Promise<Uint8Array> {
  const { document, store, scene, skin, joints } = startFile(model);
  const material = (name: string, png: Uint8Array, roughness: number): Material => {
    const texture = document.createTexture(name).setImage(png).setMimeType('image/png');
    const made = document
      .createMaterial(name)
      .setBaseColorTexture(texture)
      .setMetallicFactor(0)
      .setRoughnessFactor(roughness);
    made.getBaseColorTextureInfo()?.setWrapS(CLAMP).setWrapT(CLAMP);
    return made;
  };
  const paint = material('Paint', model.paintPng, 0.55);
  const eyes = material('Eyes', model.eyesPng, 0.2);
  // A little light of their own keeps the eyes and their highlights bright in shadow.
  eyes.setEmissiveTexture(eyes.getBaseColorTexture()).setEmissiveFactor([0.4, 0.4, 0.4]);
  eyes.getEmissiveTextureInfo()?.setWrapS(CLAMP).setWrapT(CLAMP);
  const mesh = document
    .createMesh(model.name)
    .addPrimitive(fillPrimitive(document.createPrimitive(), store, model, model.painted).setMaterial(paint))
    .addPrimitive(fillPrimitive(document.createPrimitive(), store, model, model.eyes).setMaterial(eyes));
  scene.addChild(document.createNode(model.name).setMesh(mesh).setSkin(skin));

  addPoses(document, store, model, joints);
  return new NodeIO().writeBinary(document);
}

const CLAMP = 33071;

function fillPrimitive(primitive: Primitive, store: Store, { bones, shade }: Model, pieces: MappedPiece[]): Primitive {
  const [positions, normals, uvs, colours, joints, weights, indices] = range(7).map((): number[] => []);
  const boneIndex = new Map(bones.map(({ name }, index) => [name, index]));
  for (const piece of pieces) {
    const influences = piece.positions.map((p) => strongest(piece.skin(p)));
    const lights = piece.positions.map((p, i) => (piece.unshaded ? [1, 1, 1] : shade(p, piece.normals[i])));
    for (const right of piece.single ? [false] : [false, true]) {
      const first = positions.length / 3;
      const place = (v: V3): V3 => (right ? mirror(v) : v);
      piece.positions.forEach((p, i) => {
        positions.push(...place(p).map((value) => snap(value, 14)));
        normals.push(
          ...unit(place(piece.normals[i]).map((value) => snap(value, 10)) as V3).map((value) => snap(value, 12)),
        );
        uvs.push(...piece.uvs[i].map((value) => Math.round(value * 65535)));
        colours.push(...lights[i].map((value) => Math.round(value * 255)), 255);
        for (const slot of range(4)) {
          const [bone, share] = influences[i][slot] ?? [bones[0].name, 0];
          const index = boneIndex.get(right ? onRight(bone) : bone);
          if (index === undefined) throw new Error(`There is no bone ${bone}.`);
          joints.push(index);
          weights.push(share);
        }
      });
      for (const index of right ? piece.indices.toReversed() : piece.indices) indices.push(first + index);
    }
  }
  return primitive
    .setAttribute('POSITION', store('VEC3', Float32Array.from(positions)))
    .setAttribute('NORMAL', store('VEC3', Float32Array.from(normals)))
    .setAttribute('TEXCOORD_0', store('VEC2', Uint16Array.from(uvs)).setNormalized(true))
    .setAttribute('COLOR_0', store('VEC4', Uint8Array.from(colours)).setNormalized(true))
    .setAttribute('JOINTS_0', store('VEC4', Uint8Array.from(joints)))
    .setAttribute('WEIGHTS_0', store('VEC4', Uint8Array.from(weights)).setNormalized(true))
    .setIndices(store('SCALAR', Uint16Array.from(indices)));
}

function rounded(pose: Pose, bone: string, path: keyof Transform): number[] {
  const values = pose.locals.get(bone)?.[path] ?? [];
  const sign = path === 'rotation' && (values[3] ?? 0) < 0 ? -1 : 1;
  return values.map((value) => snap(sign * value, 18));
}

/** A pose keys only what it moves. One that is at rest keys a single channel of its node, as an animation needs one. */
function addPoses(
  document: Document,
  store: Store,
  { bones, legs, poses }: Rigged,
  joints: Map<string | undefined, Node>,
): void {
  const rest = new Pose(bones, legs);
  const posed = Object.entries(poses).map(([name, shape]) => {
    const pose = new Pose(bones, legs);
    try {
      shape(pose);
    } catch (cause) {
      throw new Error(`Could not pose ${name}.`, { cause });
    }
    return { name, pose };
  });
  const start = store('SCALAR', Float32Array.of(0));
  const outputs = new Map<string, Accessor>();
  const channels = bones.flatMap(({ name }) =>
    (['translation', 'rotation', 'scale'] as const).map((path) => ({ bone: name, path })),
  );
  const moved = (pose: Pose): typeof channels =>
    channels.filter(({ bone, path }) => rounded(pose, bone, path).join() !== rounded(rest, bone, path).join());
  for (const { name, pose } of posed) {
    const siblings = posed.filter((other) => other.name.split('@')[0] === name.split('@')[0]);
    const keyed = moved(pose).length > 0 ? moved(pose) : siblings.flatMap((other) => moved(other.pose)).slice(0, 1);
    const animation = document.createAnimation(name);
    for (const { bone, path } of keyed) {
      const values = rounded(pose, bone, path);
      const output =
        outputs.get(values.join()) ?? store(path === 'rotation' ? 'VEC4' : 'VEC3', Float32Array.from(values));
      outputs.set(values.join(), output);
      const sampler = document.createAnimationSampler().setInput(start).setOutput(output);
      const channel = document.createAnimationChannel().setSampler(sampler).setTargetPath(path);
      animation.addSampler(sampler).addChannel(channel.setTargetNode(joints.get(bone) ?? null));
    }
  }
}
