import { CustomBlending, Group, MeshBasicMaterial, OneFactor, Texture, ZeroFactor } from 'three';
import type { Material, Mesh, Object3D, Scene, WebGLRenderer } from 'three';
import type { Look } from '../../contracts/look.ts';
import type { ThingDefinition } from '../../contracts/things.ts';
import { takeModels, type PropModel } from '../props/models.ts';
import { addFlutter, breezePhase } from './breeze.ts';
import { inheritedExtra, isMesh, materialsOf } from './extras.ts';
import { findHalos, Halos } from './halos.ts';
import { lightScene } from './lighting.ts';
import { loadModel } from './load-model.ts';
import { createSky } from './sky.ts';

export interface Scenery {
  /** The model, its sky and its lights; already in the scene. */
  root: Object3D;
  /** What stops walking and teleporting, with world matrices up to date. Some may be invisible. */
  solids: Mesh[];
  /** The nodes that things name, which are not in the scene. */
  models: Map<string, PropModel>;
  /** Poses all that moves. The picture depends on this time alone, so displays agree. */
  update(simulatedSeconds: number): void;
  dispose(): void;
}

export interface SceneryOptions {
  renderer: WebGLRenderer;
  scene: Scene;
  url: string;
  look: Look;
  /** Things whose nodes are to be taken out, and what to call their file in a problem. */
  things?: { list: readonly ThingDefinition[]; file: string };
}

/** Keeps a floor sharp at a glancing angle. More costs a headset and software rendering dearly. */
const ANISOTROPY = 4;

/** Adds a glTF model to the scene, and sets the sky, fog, lights and tone mapping that the look describes. */
export async function loadScenery({ renderer, scene, url, look, things }: SceneryOptions): Promise<Scenery> {
  const model = await loadModel(url);
  model.updateMatrixWorld(true);
  const phase = { value: 0 };
  const solids: Mesh[] = [];
  model.traverse((node) => {
    node.visible = Boolean(node.userData.visible ?? true);
    if (!isMesh(node)) return;
    if (inheritedExtra(node, 'solid') ?? true) solids.push(node);
    materialsOf(node).forEach(refine);
    const flutter = inheritedExtra(node, 'flutter');
    if (typeof flutter === 'number' && flutter > 0) addFlutter(node, flutter, phase);
  });

  const models = things ? takeModels(model, things.list, things.file) : new Map<string, PropModel>();
  const glows = findHalos(model);
  const halos = new Halos(glows.length, phase);
  for (const { centre, radius, colour } of glows) halos.add(centre, radius, colour);

  const lighting = lightScene(renderer, scene, look);
  const sky = createSky(look, phase);
  const root = new Group().add(model, sky.mesh, ...lighting.lights, halos.mesh);
  root.name = 'scenery';
  scene.add(root);
  return {
    root,
    solids,
    models,
    update(simulatedSeconds) {
      phase.value = breezePhase(simulatedSeconds);
    },
    dispose() {
      root.removeFromParent();
      root.traverse(release);
      sky.clouds.dispose();
      lighting.dispose();
    },
  };
}

function texturesOf(material: Material): Texture[] {
  return Object.values(material).filter((value): value is Texture => value instanceof Texture);
}

function refine(material: Material): void {
  for (const texture of texturesOf(material)) texture.anisotropy = ANISOTROPY;
  // An unlit material holds a finished picture, which tone mapping would develop a second time.
  if (material instanceof MeshBasicMaterial) material.toneMapped = false;
  if (material.alphaTest > 0) {
    // Multisampling smooths the cut edges. Their alpha must not reach the canvas, or the page shows through.
    material.alphaToCoverage = true;
    material.blending = CustomBlending;
    material.blendSrc = material.blendDstAlpha = OneFactor;
    material.blendDst = material.blendSrcAlpha = ZeroFactor;
  }
}

function release(node: Object3D): void {
  if (!isMesh(node)) return;
  node.geometry.dispose();
  for (const material of materialsOf(node)) {
    for (const texture of texturesOf(material)) texture.dispose();
    material.dispose();
  }
}
