// Slips in an export that show only when its model is taken for a body.
import type { Problem } from '../contracts/problems.ts';
import { boneLabels } from '../expression/bones.ts';
import type { Model } from '../formats/model/read-model.ts';
import type { Figure } from './figure.ts';
import { outlineOf } from './flesh.ts';
import { says } from './guessing/words.ts';
import { boxOf, placer } from './placing.ts';

export function slipsOfBody({ file, skeleton }: Model, { flesh, rig, stiffLegs }: Figure): Problem[] {
  const labels = boneLabels(skeleton);
  const slips = labels
    .filter((_, bone) => flesh[bone].isStray)
    .map((label) => ({
      message: `The object "${label}" follows no bone, and will trail along with the creature.`,
      fix: 'Delete it or parent it to a bone. Or select the armature and its meshes, and export with Selected Objects.',
    }));

  const rest = placer(skeleton)(skeleton.rest);
  const whole = boxOf(outlineOf(flesh, rest, labels.keys()));
  const feet = [...labels.keys()].filter((bone) => flesh[bone].area > 0 && says(labels[bone], 'foot|toe|paw|hoof'));
  const soles = boxOf(outlineOf(flesh, rest, feet)).low[2];
  const standsOnZ = [soles, whole.low[2]].every((z) => Math.abs(z) < 0.02 * whole.size[2]);
  if (standsOnZ && rig.legs.length + stiffLegs.length === 0)
    slips.push({
      message: 'It lies on its face, since it was exported with Z up.',
      fix: 'Export it with Transform > +Y Up ticked, and start from that file anew.',
    });
  return slips.map((slip) => ({ at: { file }, ...slip, warning: true }));
}
