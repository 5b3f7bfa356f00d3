import { Box3, Group, Vector3, type Camera, type Material, type MeshStandardMaterial, type Object3D } from 'three';
import type { Motion } from '../../contracts/motion.ts';
import { poseBody, type PosedBody } from '../../expression/pose-body.ts';
import type { Rig } from '../../expression/rig.ts';
import { createBatches, type Batch } from './batches.ts';
import { boundPosed, createJointBoxes } from './bounds.ts';
import { ContactShadows } from './contact-shadows.ts';
import { chooseLevel, createDetailLevels } from './detail-levels.ts';
import { createIndividualData, writeJoints, writeMorphWeights, type IndividualData } from './individual-data.ts';
import { LevelMeshes } from './level-meshes.ts';
import { atRest } from './likeness.ts';
import { loadMaterials } from './materials.ts';
import { applyPalettes, sampleLike, type PaletteOptions } from './palettes.ts';
import { fitBlobs } from './shadow-blobs.ts';
import { patchMaterial } from './skin-shader.ts';
import { skinVertices } from './skin-vertices.ts';
import { lookThrough, magnification, type Views } from './views.ts';

export interface TroupeOptions extends PaletteOptions {
  rig: Rig;
}

/** Poses one individual. All the rigs of a model have the same bones, so any of them may be used. */
export type Poser = (out: PosedBody, motion: Motion, individual: number) => void;

/** All the individuals of one species. */
export interface Troupe {
  /** Its contents are in world space, so leave it untransformed. */
  root: Object3D;
  /**
   * Poses each individual and picks what to draw for this camera. Call it before drawing each view. In a headset pass
   * `renderer.xr.getCamera()`, after `renderer.xr.updateCamera`. Individuals past the end of `motions` are not drawn.
   * Without `pose`, all are posed by the rig that the troupe was made with.
   */
  update(motions: readonly Motion[], camera: Camera, pose?: Poser): void;
  dispose(): void;
}

export async function createTroupe(options: TroupeOptions): Promise<Troupe> {
  const { model, rig } = options;
  const count = options.palettes.length;
  // A troupe outlives a change of library. Fitted to a stance, it would differ from that of a page which joined later.
  const body = atRest({ model, rig });
  const restPositions = skinVertices(model, body);
  const bodyMetres = longestSide(restPositions);

  const data = createIndividualData(model, count);
  const batches = createBatches(model.parts, restPositions);
  const levels = await createDetailLevels(batches, bodyMetres);
  const drawn = levels.map(({ triangles }) => new LevelMeshes(batches, triangles, count));
  const undress = await dress(drawn, batches, data, options);
  const shadows = new ContactShadows(fitBlobs(model, restPositions, body.world, bodyMetres), count);
  const meshes = drawn.flatMap((level) => level.meshes);
  const root = new Group().add(...meshes, shadows.mesh);

  const jointBoxes = createJointBoxes(model);
  const presentLevels = new Uint8Array(count);
  const views: Views = { count: 0, list: [] };
  const box = new Box3();

  const poseAlike: Poser = (out, motion) => poseBody(out, rig, motion);

  function place(individual: number, motion: Motion, pose: Poser): void {
    const record = 4 * individual * data.recordLength;
    pose(body, motion, individual);
    writeJoints(data.floats, record, model, body.world);
    const largestWeight = writeMorphWeights(data.floats, record + 4 * data.morphOffset, model, body.pose);
    boundPosed(box, jointBoxes, data.floats, record, largestWeight);

    const pixelsPerMetre = magnification(views, box);
    if (pixelsPerMetre > 0) {
      // What one wall drew before is not what its neighbour did, so it must not count.
      const present = views.head ? levels.length : presentLevels[individual];
      presentLevels[individual] = chooseLevel(levels, pixelsPerMetre * motion.size, present);
      drawn[presentLevels[individual]].add(individual);
    }
    // A shadow can reach into a view that its creature does not.
    box.expandByScalar(ContactShadows.reach(box.max.y - motion.position[1]) + motion.lift);
    if (pixelsPerMetre > 0 || magnification(views, box) > 0) shadows.add(motion, body.world);
  }

  return {
    root,
    update(motions, camera, pose = poseAlike) {
      if (motions.length > count) throw new RangeError(`A troupe of ${count} was given ${motions.length} motions.`);
      lookThrough(views, camera);
      shadows.clear();
      for (let individual = 0; individual < motions.length; individual++) place(individual, motions[individual], pose);
      for (let level = 0; level < drawn.length; level++) drawn[level].finish();
      data.texture.needsUpdate = true;
    },
    dispose() {
      root.removeFromParent();
      for (const mesh of meshes) mesh.geometry.dispose();
      for (const batch of batches) batch.morphTable?.dispose();
      data.texture.dispose();
      shadows.dispose();
      undress();
    },
  };
}

function longestSide(positions: readonly Float32Array[]): number {
  const box = positions.reduce((whole, part) => whole.union(new Box3().setFromArray(part)), new Box3());
  return Math.max(...box.getSize(new Vector3()));
}

/** Gives each batch its material, which all levels share. Returns how to free them. */
async function dress(
  drawn: LevelMeshes[],
  batches: Batch[],
  data: IndividualData,
  options: TroupeOptions,
): Promise<() => void> {
  const repainting = await applyPalettes(data, options);
  const materials = await loadMaterials(options.model);
  const worn = batches.map(({ material: index, morphTable }, batch): Material => {
    const material = materials.dress(drawn[0].meshes[batch], index);
    const { map } = material as MeshStandardMaterial;
    const mask = map && repainting?.material === index ? sampleLike(repainting.mask, map) : null;
    patchMaterial(material, data, morphTable, mask);
    for (const level of drawn) level.meshes[batch].material = material;
    return material;
  });
  return () => {
    for (const material of worn) material.dispose();
    materials.dispose();
    repainting?.mask.dispose();
    repainting?.mask.image.close();
  };
}
