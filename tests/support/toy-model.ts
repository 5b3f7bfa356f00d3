// A small creature with one of everything that a reader and a renderer can get wrong. Runs in Node and in a page.
import { Document, WebIO } from '@gltf-transform/core';
import { Matrix4, Quaternion, SphereGeometry, Vector3 } from 'three';
import { bodySchema } from '../../src/expression/body-schema.ts';
import { restMotion } from '../../src/expression/motion.ts';
import { compileRig } from '../../src/expression/rig.ts';

export const turn = (axis, degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis), (degrees * Math.PI) / 180).toArray();

/** `Files` over an object of paths and bytes. `asked` lists what was read. */
export function memoryFiles(contents) {
  const asked = [];
  const read = async (path) => (asked.push(path), contents[path] ? new Uint8Array(contents[path]) : null);
  return { asked, read, describe: (path) => `home/${path}` };
}

export const toGlb = (document) => new WebIO().writeBinary(document);
export const nodeNamed = (document, name) =>
  document
    .getRoot()
    .listNodes()
    .find((node) => node.getName() === name);

export function addAccessor(document, type, values) {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  const array = ArrayBuffer.isView(values) ? values : Float32Array.from(values.flat());
  return document.createAccessor('', buffer).setType(type).setArray(array);
}

/** Each channel is [node name, path, times, values, interpolation]. */
export function addClip(document, name, ...channels) {
  const clip = document.createAnimation(name);
  for (const [node, path, times, values, interpolation = 'LINEAR'] of channels) {
    const type = { rotation: 'VEC4', weights: 'SCALAR' }[path] ?? 'VEC3';
    const sampler = document.createAnimationSampler().setInterpolation(interpolation);
    sampler.setInput(addAccessor(document, 'SCALAR', times)).setOutput(addAccessor(document, type, values));
    const channel = document.createAnimationChannel().setSampler(sampler);
    clip.addSampler(sampler).addChannel(channel.setTargetNode(nodeNamed(document, node)).setTargetPath(path));
  }
}

export function addPrimitive(document, geometry, material = null) {
  const { position, normal, uv } = geometry.attributes;
  return document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(addAccessor(document, 'SCALAR', geometry.index.array))
    .setAttribute('POSITION', addAccessor(document, 'VEC3', position.array))
    .setAttribute('NORMAL', addAccessor(document, 'VEC3', normal.array))
    .setAttribute('TEXCOORD_0', addAccessor(document, 'VEC2', uv.array));
}

const egg = (radii, centre, segments) =>
  new SphereGeometry(1, segments, segments)
    .rotateX(Math.PI / 2)
    .scale(...radii)
    .translate(...centre);

function pointsOf(primitive) {
  const positions = primitive.getAttribute('POSITION');
  return Array.from({ length: positions.getCount() }, (_, i) => positions.getElement(i, []));
}

/** Skins a primitive to two joints, blending from the first to the second between two values of z. */
function addSkinned(document, name, primitive, joints, [from, to]) {
  const shares = pointsOf(primitive).map(([, , z]) => Math.min(1, Math.max(0, (z - from) / (to - from))));
  const listed = Uint8Array.from(shares.flatMap(() => [0, 1, 0, 0]));
  const weights = shares.map((share) => [1 - share, share, 0, 0]);
  primitive.setAttribute('JOINTS_0', addAccessor(document, 'VEC4', listed));
  primitive.setAttribute('WEIGHTS_0', addAccessor(document, 'VEC4', weights));
  const binds = joints.map((joint) => new Matrix4().fromArray(joint.getWorldMatrix()).invert().toArray());
  const skin = document.createSkin().setInverseBindMatrices(addAccessor(document, 'MAT4', binds));
  for (const joint of joints) skin.addJoint(joint);
  return document.createNode(name).setSkin(skin).setMesh(document.createMesh().addPrimitive(primitive));
}

/**
 * A body and a tail on two skins, under a scaled armature; two rigid horns, one of them mirrored; and a rigid foot
 * on the ground at (0.4, 0, 0). It has two materials, and the body has two morphs.
 */
export function buildToy({ texture = null, segments = 24 } = {}) {
  const document = new Document();
  const skin = document.createMaterial('Skin').setMetallicFactor(0).setRoughnessFactor(0.6);
  const horn = document.createMaterial('Horn').setMetallicFactor(0).setBaseColorFactor([0.9, 0.6, 0.1, 1]);
  if (texture) skin.setBaseColorTexture(document.createTexture('coat').setMimeType('image/png').setImage(texture));

  // Children first, as some exporters write them.
  const [tip, tail, head, hips, armature] = ['Tip', 'Tail.001', 'Head', 'Hips', 'Armature'].map((name) =>
    document.createNode(name),
  );
  armature.setScale([0.5, 0.5, 0.5]).addChild(hips.setTranslation([0, 1, 0]));
  hips.addChild(head.setTranslation([0, 0, 0.6])).addChild(tail.setTranslation([0, 0, -0.8]));
  tail.setRotation(turn([0, 0, 1], 30)).addChild(tip.setTranslation([0, 0, -0.6]));

  const trunk = addPrimitive(document, egg([0.2, 0.2, 0.5], [0, 0.5, 0], segments), skin);
  const offsets = {
    Hump: ([, y]) => [0, 2 * Math.max(0, y - 0.6), 0],
    Snout: ([, , z]) => [0, 0, 10 * Math.max(0, z - 0.3)],
  };
  for (const [name, offset] of Object.entries(offsets)) {
    const moved = addAccessor(document, 'VEC3', pointsOf(trunk).map(offset));
    const turned = addAccessor(document, 'VEC3', pointsOf(trunk).map(offset));
    trunk.addTarget(
      document.createPrimitiveTarget(name).setAttribute('POSITION', moved).setAttribute('NORMAL', turned),
    );
  }
  const rear = addPrimitive(document, egg([0.07, 0.07, 0.35], [0, 0.5, -0.7], segments), skin);
  const body = addSkinned(document, 'Body', trunk, [hips, head], [0, 0.4]);
  const rearEnd = addSkinned(document, 'Rear', rear, [tail, tip], [-0.6, -0.8]);

  const lump = document.createMesh().addPrimitive(addPrimitive(document, egg([0.1, 0.1, 0.1], [0, 0, 0], 10), horn));
  const rigid = (name, at, scale) => document.createNode(name).setMesh(lump).setTranslation(at).setScale(scale);
  head.addChild(rigid('Horn.L', [0.25, 0.45, 0], [1, 3, 1])).addChild(rigid('Horn.R', [-0.25, 0.45, 0], [-1, 3, 1]));
  hips.addChild(rigid('Foot', [0.8, -0.9, 0], [1.5, 1, 1.5]));
  document.getRoot().setDefaultScene(document.createScene().addChild(armature).addChild(body).addChild(rearEnd));
  addToyClips(document);
  return document;
}

// prettier-ignore
function addToyClips(document) {
  const [x, y, none] = [[1, 0, 0], [0, 1, 0], [0, 0, 0, 0]];
  addClip(document, 'Armature|Sway',
    ['Head', 'rotation', [0, 0.4, 1], [turn(y, -50), turn(x, 30), turn(y, 50)]],
    ['Tip', 'rotation', [0.2, 0.9], [turn(y, 60), turn(y, -60)]],
    ['Body', 'weights', [0, 1], [0, 0, 1, 0.05]]);
  addClip(document, 'Hop',
    ['Hips', 'translation', [0, 0.3, 0.6], [[0, 1, 0], [0, 1.5, 0], [0.2, 1, 0]], 'STEP'],
    ['Head', 'scale', [0, 0.6], [[1, 1, 1], [1.3, 1.3, 1.3]]]);
  addClip(document, 'Curl',
    ['Tail.001', 'rotation', [0, 1], [none, turn(x, 0), [1, 0, 0, 0], [0, 1, 0, 0], turn(x, 100), none], 'CUBICSPLINE'],
    ['Hips', 'translation', [0, 0.7], [x, y, [0, 3, 0], [0, 0, 2], y, x], 'CUBICSPLINE']);
  addClip(document, 'Stretch', ['Tip', 'translation', [0], [[0, 0, -5]]]);
  addClip(document, 'Poke', ['Body', 'weights', [0], [0, 1]]);
  addClip(document, 'Step', ['Foot', 'translation', [0], [[0.8, -0.5, 0]]]);
}

/** The plainest rig for any model: one chain. */
export function rigFor({ skeleton, poseSets }) {
  const root = skeleton.names[0];
  const definition = bodySchema.parse({ model: '', head: root, chains: { all: [root] } });
  return compileRig(definition, skeleton, poseSets, (_path, message) => {
    throw new Error(message);
  });
}

/** A motion that shows one node at a weight, or rest. */
export function motionOf(rig, { node = null, weight = 0, ...placing } = {}) {
  if (node !== null && !rig.nodeIndex.has(node)) throw new Error(`There is no node ${node}.`);
  const terms = node === null ? [] : [{ serial: 0, node: rig.nodeIndex.get(node), weight, share: 1 }];
  return { ...restMotion(rig), chains: [terms], ...placing };
}
