import { mat4, vec3 } from 'gl-matrix';
import { lerp } from '../contracts/maths.ts';
import { REST_NODE, type Motion, type Term } from '../contracts/motion.ts';
import { BONE_FLOATS } from '../contracts/skeleton.ts';
import type { Armature, Selection } from './armature.ts';
import { addToBone, mixBone } from './blend.ts';
import { fitLegs } from './leg-ik.ts';
import { locate, type Between } from './pose-node.ts';
import { placeBones, type PosedBody } from './posed-body.ts';

export { createPosedBody, type PosedBody } from './posed-body.ts';

const between: Between = { below: 0, above: 0, u: 0 };
const offset = vec3.create();

/** The pose is a function of the motion alone, so every display and the simulation come to the same one. */
export function poseBody(out: PosedBody, armature: Armature, motion: Motion): void {
  poseBones(out, armature, motion, armature.whole);
  if (motion.feet.length > 0) fitLegs(out, armature, motion);
}

/** Poses only the selected bones, and leaves out the legs' IK. */
export function poseBones(out: PosedBody, armature: Armature, motion: Motion, selection: Selection): void {
  out.pose.set(armature.skeleton.rest);
  for (let chain = 0; chain < motion.chains.length; chain++) {
    for (const term of motion.chains[chain]) foldTerm(out, armature, term, selection.chains[chain]);
  }
  addAdditives(out, armature, motion, selection);
  placeRoot(out.root, armature, motion);
  placeBones(out, armature.skeleton, selection.bones);
}

function foldTerm({ pose, virtual }: PosedBody, armature: Armature, term: Term, part: Selection['chains'][0]): void {
  if (term.share === 0) return;
  let below = armature.skeleton.rest;
  let above = below;
  let u = 0;
  if (term.node !== REST_NODE) {
    const node = armature.nodes[term.node];
    u = locate(between, node, term.weight).u;
    below = node.poses[between.below];
    above = node.poses[between.above];
  }
  const target = u === 0 ? below : virtual;
  for (const bone of part.bones) {
    const at = bone * BONE_FLOATS;
    if (u !== 0) mixBone(virtual, below, above, at, u);
    if (term.share < 1) mixBone(pose, pose, target, at, term.share);
    else for (let i = at; i < at + BONE_FLOATS; i++) pose[i] = target[i];
  }
  for (const at of part.morphs) pose[at] = lerp(pose[at], lerp(below[at], above[at], u), term.share);
}

function addAdditives({ pose, sum }: PosedBody, armature: Armature, motion: Motion, selection: Selection): void {
  sum.fill(0);
  for (const { node: index, weight, gains } of motion.additives) {
    const { bones, morphs } = selection.nodes[index];
    if (bones.length + morphs.length === 0) continue;
    const node = armature.nodes[index];
    const { u } = locate(between, node, weight);
    const below = node.differences[between.below];
    const above = node.differences[between.above];
    for (const bone of bones) {
      const gain = gains[armature.chainOfBone[bone]];
      const at = bone * BONE_FLOATS;
      for (let i = at; i < at + BONE_FLOATS; i++) sum[i] += gain * lerp(below[i], above[i], u);
    }
    for (const at of morphs) pose[at] += gains[armature.chainOfFloat[at]] * lerp(below[at], above[at], u);
  }
  for (const bone of selection.bones) addToBone(pose, sum, bone * BONE_FLOATS);
}

function placeRoot(root: mat4, { scale, facing, origin }: Armature, motion: Motion): void {
  const [x, y, z] = motion.position;
  const size = scale * motion.size;
  mat4.fromTranslation(root, vec3.set(offset, x, y + motion.lift, z));
  mat4.rotateY(root, root, motion.heading);
  mat4.rotateX(root, root, -motion.pitch);
  mat4.rotateZ(root, root, motion.roll);
  mat4.rotateY(root, root, -facing);
  mat4.scale(root, root, vec3.set(offset, size, size, size));
  mat4.translate(root, root, vec3.negate(offset, origin));
}
