import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { quat } from 'gl-matrix';
import { BONE_FLOATS } from '../../src/contracts/skeleton.ts';
import { readModel } from '../../src/formats/model/read-model.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { scratch } from './command.ts';

export const ALEBRIJE = 'creatures/alebrije';
export const alebrije = await readModel(diskFiles('assets'), `${ALEBRIJE}/alebrije.glb`);

/**
 * A small pose library for the Alebrije. Its `Breath`, which always plays, holds the tail up by `radians`.
 * `Flourish` is a pose that the model lacks.
 */
export async function library(radians, clips = ['Breath', 'Flourish']) {
  const { names, parents, rest, joints } = alebrije.skeleton;
  const document = new Document();
  const [buffer, scene, skin] = [document.createBuffer(), document.createScene(), document.createSkin()];
  const floats = (type, values) =>
    document.createAccessor().setType(type).setArray(Float32Array.from(values)).setBuffer(buffer);
  const nodes = names.map((name, bone) => {
    const own = [...rest.subarray(bone * BONE_FLOATS, (bone + 1) * BONE_FLOATS)];
    return document
      .createNode(name)
      .setTranslation(own.slice(0, 3))
      .setRotation(own.slice(3, 7))
      .setScale(own.slice(7));
  });
  nodes.forEach((node, bone) => (nodes[parents[bone]] ?? scene).addChild(node));
  for (const joint of joints) skin.addJoint(nodes[joint]);

  const tail = nodes[names.indexOf('Tail1')];
  for (const clip of clips)
    for (const weight of [0, 1]) {
      const turned = quat.rotateX(quat.create(), tail.getRotation(), radians + 0.02 * weight);
      const sampler = document
        .createAnimationSampler()
        .setInput(floats('SCALAR', [0]))
        .setOutput(floats('VEC4', turned));
      const channel = document
        .createAnimationChannel()
        .setTargetNode(tail)
        .setTargetPath('rotation')
        .setSampler(sampler);
      document.createAnimation(`${clip}@${weight}`).addSampler(sampler).addChannel(channel);
    }
  if (clips.length === 0) buffer.dispose();
  return new NodeIO().writeBinary(document);
}

export const MOOD = `${ALEBRIJE}/poses/mood.glb`;

/** A copy of the bundled installation whose Alebrije has the library `mood.glb`, and needs its `Flourish`. */
export async function moodyInstallation() {
  const copy = scratch({ installation: true });
  rmSync(join(copy.folder, ALEBRIJE, 'poses'), { recursive: true, force: true });
  mkdirSync(join(copy.folder, ALEBRIJE, 'poses'));
  copy.write(MOOD, await library(0));
  copy.replace(`${ALEBRIJE}/creature.json`, '"head":', '"library": "mood.glb", "head":');
  copy.replace(`${ALEBRIJE}/creature.json`, '"Breath", "Sway"', '"Flourish", "Breath", "Sway"');
  return copy;
}

/** The same, with no scene but the lab. */
export async function labInstallation() {
  const copy = await moodyInstallation();
  for (const name of readdirSync(join(copy.folder, 'scenes')))
    if (!name.startsWith('lab.')) rmSync(join(copy.folder, 'scenes', name), { recursive: true });
  return copy;
}

/** The three ways in which a save goes wrong, each with what its message must say. */
export async function badLibraries() {
  const whole = await library(0.5);
  return [
    { bytes: whole.subarray(0, whole.length / 2), says: /cut short/ },
    { bytes: await library(0.5, []), says: /no (clips|poses|animations)/i },
    { bytes: await library(0.5, ['Breath']), says: /Flourish/ },
  ];
}

/** The Alebrije's model in other bytes, as a second export of it is. */
export function reexported() {
  const bytes = readFileSync(`assets/${ALEBRIJE}/alebrije.glb`);
  bytes.write('Z', bytes.indexOf('"generator":"') + '"generator":"'.length);
  return bytes;
}
