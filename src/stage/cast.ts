import { Group, type Camera } from 'three';
import type { Files } from '../contracts/files.ts';
import type { Motion } from '../contracts/motion.ts';
import { mixMotion, restMotion } from '../expression/motion.ts';
import { loadBody } from '../formats/load-body.ts';
import type { SceneDescription } from '../simulation/index.ts';
import { createTroupe } from './creatures/troupe.ts';
import type { Moment } from './playback.ts';

/** All the creatures of a scene, as drawn: one troupe for each species. */
export interface Cast {
  root: Group;
  /** As last drawn, in the order of the scene's description. */
  motions: Motion[];
  update(moment: Moment, camera: Camera): void;
  dispose(): void;
}

export async function loadCast(files: Files, { species, creatures }: SceneDescription): Promise<Cast> {
  const motions = new Array<Motion>(creatures.length);
  const troupes = await Promise.all(
    species.map(async ({ name, folder, body }) => {
      const members = creatures.flatMap((creature, index) => (creature.species === name ? [index] : []));
      const { model, rig } = await loadBody(files, folder, body);
      const palettes = members.map((index) => creatures[index].palette);
      const troupe = await createTroupe({ files, folder, model, rig, paint: body.paint, palettes });
      return { troupe, own: members.map((index) => (motions[index] = restMotion(rig))) };
    }),
  );
  const root = new Group();
  root.name = 'creatures';
  for (const { troupe } of troupes) root.add(troupe.root);

  return {
    root,
    motions,
    update({ from, to, u }, camera) {
      motions.forEach((motion, i) => mixMotion(motion, from.creatures[i].motion, to.creatures[i].motion, u));
      for (const { troupe, own } of troupes) troupe.update(own, camera);
    },
    dispose: () => troupes.forEach(({ troupe }) => troupe.dispose()),
  };
}
