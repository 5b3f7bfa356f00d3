import { AnimationClip, AnimationMixer, Bone, QuaternionKeyframeTrack, VectorKeyframeTrack, Group } from 'three';
import type { Motion } from '../src/contracts/motion.ts';
import { BONE_FLOATS, ROTATION_OFFSET, SCALE_OFFSET } from '../src/contracts/skeleton.ts';
import { copyMotion, restMotion } from '../src/expression/motion.ts';
import { createPosedBody, poseBody } from '../src/expression/pose-body.ts';
import type { PoseNode } from '../src/expression/pose-node.ts';
import type { Rig } from '../src/expression/rig.ts';
import { speciesOf } from '../src/simulation/scene.ts';
import { timeOf, type Timing } from './timing.ts';
import { start, stepWithVisitor } from './visited.ts';

const FRAME_SECONDS = 1 / 90;

export async function benchPosing(): Promise<Record<string, Timing>> {
  const simulation = await start('garden', 1);
  const [creature] = simulation.creatures;
  const { rig } = speciesOf(simulation.scene, creature);
  const body = createPosedBody(rig);
  const lived = Array.from({ length: 3000 }, () => (stepWithVisitor(simulation), copyMotion(creature.body.motion)));

  const walk = rig.gaits[0].node;
  const term = { serial: 0, node: walk, weight: 0, share: 1 };
  const walking: Motion = { ...restMotion(rig), additives: [], chains: rig.chainNames.map(() => [term]) };
  const { mixer, root } = peerPlaying(rig, rig.nodes[walk]);
  let frame = 0;
  return {
    'as it lives: blends, additives, IK': timeOf(() => poseBody(body, rig, lived[frame++ % lived.length])),
    'one walk cycle': timeOf(() => ((term.weight += FRAME_SECONDS), poseBody(body, rig, walking))),
    "the same in three's AnimationMixer": timeOf(() => (mixer.update(FRAME_SECONDS), root.updateMatrixWorld())),
  };
}

/** The same bones and poses as three's objects, with every channel keyed, as Blender exports them. */
function peerPlaying({ skeleton }: Rig, { weights, poses }: PoseNode): { mixer: AnimationMixer; root: Group } {
  const root = new Group();
  const bones = skeleton.names.map(() => new Bone());
  bones.forEach((bone, i) => (bones[skeleton.parents[i]] ?? root).add(bone));
  const tracks = bones.flatMap(({ uuid }, i) => {
    const keys = (offset: number, count: number): number[] =>
      poses.flatMap((pose) => [...pose.subarray(i * BONE_FLOATS + offset, i * BONE_FLOATS + offset + count)]);
    return [
      new VectorKeyframeTrack(`${uuid}.position`, weights, keys(0, 3)),
      new QuaternionKeyframeTrack(`${uuid}.quaternion`, weights, keys(ROTATION_OFFSET, 4)),
      new VectorKeyframeTrack(`${uuid}.scale`, weights, keys(SCALE_OFFSET, 3)),
    ];
  });
  const mixer = new AnimationMixer(root);
  mixer.clipAction(new AnimationClip('walk', -1, tracks)).play();
  return { mixer, root };
}
