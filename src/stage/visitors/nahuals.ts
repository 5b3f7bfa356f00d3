// Fetched only when someone else is there. The model ships with the pages, since an installation may have no Nahual.
import type { Camera, Object3D } from 'three';
import { z } from 'zod';
import definitionAddress from '../../../assets/creatures/nahual/creature.json?url';
import maskAddress from '../../../assets/creatures/nahual/nahual-mask.png?url';
import modelAddress from '../../../assets/creatures/nahual/nahual.glb?url';
import type { Vec3 } from '../../contracts/maths.ts';
import type { Motion } from '../../contracts/motion.ts';
import { bodySchema } from '../../expression/body-schema.ts';
import { restMotion } from '../../expression/motion.ts';
import { readJson } from '../../formats/installation.ts';
import { readAs } from '../../formats/json-file.ts';
import { laidOver, NO_FILES, type FileBytes } from '../../formats/laid-files.ts';
import { loadBody } from '../../formats/load-body.ts';
import { MAX_VISITORS } from '../../world/visitors.ts';
import { createTroupe } from '../creatures/troupe.ts';
import { dissolveBy } from './dissolve.ts';
import type { SeenFigure } from './figures.ts';
import { paletteOf } from './palettes.ts';
import { Puppet } from './puppet.ts';

const FOLDER = 'creatures/nahual';
const ADDRESSES = { 'creature.json': definitionAddress, 'nahual.glb': modelAddress, 'nahual-mask.png': maskAddress };
/** A troupe draws all its individuals up to the last, so an empty seat is put where no camera reaches. */
const OFFSTAGE: Vec3 = [0, -1e6, 0];

export interface Nahuals {
  root: Object3D;
  /** Gives, by visitor, where the left and the right paw hold things. */
  show(seen: readonly SeenFigure[], seconds: number, camera: Camera): Map<string, Vec3[]>;
  dispose(): void;
}

async function fetchFiles(): Promise<FileBytes> {
  const entries = Object.entries(ADDRESSES).map(async ([name, address]) => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The host answered ${response.status} for the visitors' ${name}.`);
    return [`${FOLDER}/${name}`, new Uint8Array(await response.arrayBuffer())] as const;
  });
  return new Map(await Promise.all(entries));
}

export async function loadNahuals(): Promise<Nahuals> {
  const files = laidOver(NO_FILES, await fetchFiles());
  const { body } = readAs(await readJson(files, `${FOLDER}/creature.json`), z.object({ body: bodySchema }));
  const { model, rig } = await loadBody(files, FOLDER, body);
  const seats = Array.from({ length: MAX_VISITORS }, (_, seat) => String(seat));
  const paint = body.paint && { ...body.paint, palettes: Object.fromEntries(seats.map((it) => [it, paletteOf(+it)])) };
  const troupe = await createTroupe({ files, folder: FOLDER, model, rig, paint, palettes: seats });
  const opacities = new Float32Array(MAX_VISITORS);
  dissolveBy(troupe.root, opacities);
  const puppet = new Puppet(rig);
  const absent: Motion = { ...restMotion(rig), position: OFFSTAGE };

  return {
    root: troupe.root,
    show(seen, seconds, camera) {
      const seated: (SeenFigure | undefined)[] = [];
      for (const each of seen) if (each.opacity > 0) seated[each.figure.seat] = each;
      const motions = Array.from(seated, (each) => (each ? puppet.motionOf(each.figure, seconds) : absent));
      const paws = new Map<string, Vec3[]>();
      troupe.update(motions, camera, (out, motion, seat) => {
        const each = seated[seat];
        opacities[seat] = each?.opacity ?? 0;
        if (each) paws.set(each.id, puppet.pose(out, motion, each.figure));
        else for (const matrix of out.matrices) matrix.set(OFFSTAGE, 12);
      });
      return paws;
    },
    dispose: () => troupe.dispose(),
  };
}
