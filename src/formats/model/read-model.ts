import type { Files } from '../../contracts/files.ts';
import type { Problem } from '../../contracts/problems.ts';
import type { PoseSet, Skeleton } from '../../contracts/skeleton.ts';
import { compileHierarchy } from './hierarchy.ts';
import { MODEL_LIMITS } from './limits.ts';
import { openGltf, type Surfaces } from './open-gltf.ts';
import { compileParts, type JointPalette, type Part } from './parts.ts';
import { compilePoseSets, nameOfClip } from './pose-sets.ts';
import { blamingFile, refusalFor } from './refusal.ts';

/** A glTF file as plain data, keyed by index. */
export interface Model {
  /** The file, as it is named in a problem. */
  file: string;
  skeleton: Skeleton;
  poseSets: PoseSet[];
  /** As in the file, with any prefix and weight. */
  clipNames: string[];
  jointPalette: JointPalette;
  /** None for a file that holds only poses. */
  parts: Part[];
  surfaces: Surfaces;
  /** What looks like a slip in the export, though the file can be used. */
  warnings: Problem[];
}

const LIMITS = { nodeWord: 'bones and objects', nodes: MODEL_LIMITS.bones, triangles: MODEL_LIMITS.triangles };

/** Reads a .glb or a .gltf. Any fault in it is thrown as a `ContentError`. */
export async function readModel(files: Files, path: string): Promise<Model> {
  const file = files.describe(path);
  const refuse = refusalFor(file);
  return blamingFile(refuse, async () => {
    const gltf = await openGltf(files, path, LIMITS, refuse);
    const hierarchy = compileHierarchy(gltf.document, refuse);
    const clips = gltf.document.getRoot().listAnimations();
    return {
      file,
      skeleton: hierarchy.skeleton,
      poseSets: compilePoseSets(clips, hierarchy, refuse),
      clipNames: clips.map(nameOfClip),
      ...compileParts(gltf, hierarchy, refuse),
      surfaces: gltf.surfaces,
      warnings: [],
    };
  });
}
