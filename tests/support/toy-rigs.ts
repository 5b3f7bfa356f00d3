// Bare rigs of several builds, exported in the many ways that tools do it.
import { Document } from '@gltf-transform/core';
import { BoxGeometry, Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { readExport } from '../../src/authoring/adopt.ts';
import { laidOver } from '../../src/formats/laid-files.ts';
import { loadSpecies } from '../../src/formats/load-species.ts';
import { speciesFiles } from '../../src/host/new-installation.ts';
import { addAccessor, addClip, addPrimitive, memoryFiles, toGlb } from './toy-model.ts';

/** Bones from point to point, each as [name, parent, start, end, thickness], in metres and facing +z. */
const line = (names, parent, points, thickness) =>
  names.map((name, i) => [name, names[i - 1] ?? parent, points[i], points[i + 1], thickness]);
const bothSides = (bones) =>
  ['L', 'R'].flatMap((side) => {
    const flip = ([x, y, z]) => [side === 'L' ? x : -x, y, z];
    const own = (name) => (bones.some(([other]) => other === name) ? `${name}.${side}` : name);
    return bones.map(([name, parent, start, end, thickness]) => [
      own(name),
      own(parent),
      flip(start),
      flip(end),
      thickness,
    ]);
  });

// prettier-ignore
export const BUILDS = {
  dog: [
    ...line(['Hips', 'Spine', 'Chest'], null, [[0, 0.6, -0.35], [0, 0.6, -0.1], [0, 0.6, 0.15], [0, 0.62, 0.35]], 0.24),
    ...line(['Neck1', 'Neck2'], 'Chest', [[0, 0.62, 0.35], [0, 0.7, 0.44], [0, 0.8, 0.52]], 0.12),
    ...line(['Head'], 'Neck2', [[0, 0.8, 0.52], [0, 0.8, 0.8]], 0.2),
    ...line(['Tail1', 'Tail2', 'Tail3'], 'Hips', [[0, 0.62, -0.4], [0, 0.62, -0.58], [0, 0.58, -0.76], [0, 0.52, -0.94]], 0.05),
    ...bothSides(line(['Humerus', 'Forearm', 'Paw'], 'Chest', [[0.1, 0.55, 0.28], [0.1, 0.3, 0.22], [0.1, 0.03, 0.28], [0.1, 0.03, 0.38]], 0.06)),
    ...bothSides(line(['Thigh', 'Shin', 'Foot'], 'Hips', [[0.1, 0.55, -0.33], [0.1, 0.3, -0.26], [0.1, 0.03, -0.35], [0.1, 0.03, -0.25]], 0.06)),
  ],
  person: [
    ...line(['Hips', 'Spine', 'Chest'], null, [[0, 0.9, 0], [0, 1.05, 0], [0, 1.2, 0], [0, 1.42, 0]], 0.24),
    ...line(['Neck'], 'Chest', [[0, 1.42, 0], [0, 1.5, 0.01]], 0.08),
    ...line(['Head'], 'Neck', [[0, 1.5, 0.01], [0, 1.72, 0.02]], 0.2),
    ...bothSides(line(['Shoulder', 'Arm', 'Forearm', 'Hand'], 'Chest', [[0.06, 1.38, 0], [0.18, 1.38, 0], [0.45, 1.38, 0], [0.7, 1.38, 0], [0.82, 1.38, 0]], 0.07)),
    ...bothSides(line(['Thigh', 'Shin', 'Foot'], 'Hips', [[0.09, 0.88, 0], [0.09, 0.48, 0.03], [0.09, 0.045, 0], [0.09, 0.045, 0.2]], 0.09)),
  ],
  beetle: [
    ...line(['Thorax'], null, [[0, 0.35, -0.25], [0, 0.35, 0.25]], 0.3),
    ...line(['Head'], 'Thorax', [[0, 0.4, 0.27], [0, 0.45, 0.5]], 0.22),
    ...line(['Abdomen'], 'Thorax', [[0, 0.35, -0.27], [0, 0.3, -0.8]], 0.12),
    ...[0.2, 0, -0.2].flatMap((z, i) =>
      bothSides(line([`Coxa${i}`, `Tibia${i}`, `Claw${i}`], 'Thorax', [[0.15, 0.3, z], [0.42, 0.45, 1.6 * z], [0.55, 0.02, 2.2 * z], [0.6, 0.02, 2.3 * z]], 0.04))),
  ],
  worm: [
    ...line(['Body', 'Back', 'Neck'], null, [[0, 0.08, 0], [0, 0.08, 0.25], [0, 0.2, 0.45], [0, 0.42, 0.52]], 0.16),
    ...line(['Head'], 'Neck', [[0, 0.42, 0.52], [0, 0.44, 0.76]], 0.2),
    ...line(['Tail1', 'Tail2', 'Tail3', 'Tail4'], 'Body', [0, 1, 2, 3, 4].map((i) => [0, 0.04, -0.27 * i]), 0.08),
  ],
  bird: [
    ...line(['Body'], null, [[0, 1, -0.2], [0, 1, 0.2]], 0.22),
    ...line(['Neck'], 'Body', [[0, 1.02, 0.2], [0, 1.12, 0.3]], 0.08),
    ...line(['Head'], 'Neck', [[0, 1.12, 0.3], [0, 1.12, 0.48]], 0.16),
    ...line(['Tail1', 'Tail2'], 'Body', [[0, 1, -0.22], [0, 1, -0.5], [0, 0.98, -0.8]], 0.06),
    ...bothSides(line(['Wing', 'WingTip'], 'Body', [[0.12, 1.04, 0.05], [0.45, 1.1, 0.05], [0.85, 1.05, 0]], 0.08)),
  ],
};

const [vector, Y] = [(point) => new Vector3(...point), new Vector3(0, 1, 0)];

/**
 * `facingDegrees`, `unit` and `offset` place the model in its file. `roll` turns each bone's own axes, `rename` changes
 * its name, and `loose` hangs those bones from the armature, as IK feet are. Each clip has, for each of its times, the
 * turns of some bones in the creature's own space as [pitch, yaw, roll] in degrees, and perhaps a `shift` of them all.
 */
export function buildRig(bones, options = {}) {
  const { facingDegrees = 0, unit = 1, offset = [0, 0, 0], roll = 0, loose = [], clips = {}, mesh = true } = options;
  const { rename = (name) => name } = options;
  const document = new Document();
  const placing = new Matrix4().compose(
    vector(offset).multiplyScalar(unit),
    new Quaternion().setFromAxisAngle(Y, (facingDegrees * Math.PI) / 180),
    new Vector3(unit, unit, unit),
  );
  const armature = document.createNode('Armature').setMatrix(placing.toArray());
  const indexOf = (name) => bones.findIndex(([other]) => other === name);
  const rests = bones.map(([, , start], i) =>
    new Matrix4().makeRotationFromEuler(new Euler(roll * i, 2 * roll * i + roll, 3 * roll)).setPosition(...start),
  );
  const locals = (worlds) =>
    bones.map(([name, parent], i) =>
      parent === null || loose.includes(name)
        ? worlds[i]
        : worlds[indexOf(parent)].clone().invert().multiply(worlds[i]),
    );
  const nodes = locals(rests).map((local, i) => document.createNode(`bone ${i}`).setMatrix(local.toArray()));
  bones.forEach(([name, parent], i) =>
    (loose.includes(name) ? armature : (nodes[indexOf(parent)] ?? armature)).addChild(nodes[i]),
  );

  for (const [name, frames] of Object.entries(clips)) {
    const keys = Object.entries(frames).sort(([a], [b]) => a - b);
    const posed = keys.map(([, turns]) => locals(posedWorlds(bones, rests, turns)));
    const split = (matrix) => {
      const parts = [new Vector3(), new Quaternion(), new Vector3()];
      matrix.decompose(...parts);
      return parts.map((part) => part.toArray());
    };
    const times = keys.map(([time]) => Number(time));
    const channels = ['translation', 'rotation'].flatMap((path, part) =>
      nodes.map((node, i) => [node.getName(), path, times, posed.map((all) => split(all[i])[part])]),
    );
    addClip(document, name, ...channels);
  }
  nodes.forEach((node, i) => node.setName(rename(bones[i][0], i)));

  const binds = rests.map((rest) => placing.clone().multiply(rest).invert().toArray());
  const skin = document.createSkin().setInverseBindMatrices(addAccessor(document, 'MAT4', binds));
  for (const node of nodes) skin.addJoint(node);
  const scene = document.createScene().addChild(armature);
  document.getRoot().setDefaultScene(mesh ? scene.addChild(skinOver(document, bones, placing).setSkin(skin)) : scene);
  return toGlb(document);
}

function posedWorlds(bones, rests, { shift = [0, 0, 0], ...turns }) {
  const moves = new Map([[null, new Matrix4().makeTranslation(...shift)]]);
  return bones.map(([name, parent, start], i) => {
    const angles = (turns[name] ?? [0, 0, 0]).map((degrees) => (degrees * Math.PI) / 180);
    const about = new Matrix4().makeRotationFromEuler(new Euler(...angles)).setPosition(...start);
    about.multiply(new Matrix4().makeTranslation(vector(start).negate()));
    moves.set(name, moves.get(parent).clone().multiply(about));
    return moves.get(name).clone().multiply(rests[i]);
  });
}

function skinOver(document, bones, placing) {
  const boxes = bones.map(([, , start, end, thickness]) => {
    const along = vector(end).sub(vector(start));
    return new BoxGeometry(thickness, along.length(), thickness)
      .translate(0, along.length() / 2, 0)
      .applyQuaternion(new Quaternion().setFromUnitVectors(Y, along.normalize()))
      .translate(...start)
      .applyMatrix4(placing);
  });
  const owners = boxes.flatMap((box, i) => Array(box.attributes.position.count).fill(i));
  const primitive = addPrimitive(document, mergeGeometries(boxes))
    .setAttribute('JOINTS_0', addAccessor(document, 'VEC4', Uint8Array.from(owners.flatMap((i) => [i, 0, 0, 0]))))
    .setAttribute(
      'WEIGHTS_0',
      addAccessor(
        document,
        'VEC4',
        owners.map(() => [1, 0, 0, 0]),
      ),
    );
  return document.createNode('Surface').setMesh(document.createMesh().addPrimitive(primitive));
}

/** A clip of `seconds`, from a function of its phase. */
export const cycle = (seconds, turnsAt) =>
  Object.fromEntries(Array.from({ length: 17 }, (_, i) => [(seconds * i) / 16, turnsAt(i / 16)]));

export const exported = async (name, bytes) => readExport(memoryFiles({ [name]: await bytes }), name);

/** What `animus new` makes of a rig, in memory. `files` holds the species `toy`. */
export async function adopted(rig, poses = null) {
  const contents = await speciesFiles(
    'toy',
    await exported('toy.glb', rig),
    poses && (await exported('poses.glb', poses)),
  );
  const files = laidOver(memoryFiles({}), contents);
  return { contents, files, species: await loadSpecies(files, 'creatures/toy/creature.json') };
}
