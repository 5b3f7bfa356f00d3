// three's own loader and mixer, as the standard for where a model's vertices belong. Runs in Node and in a page.
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { AnimationMixer, Box3, LoopOnce, MeshBasicMaterial, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { createPosedBody, poseBody } from '../../src/expression/pose-body.ts';
import { readModel } from '../../src/formats/model/read-model.ts';
import { skinVertices } from '../../src/stage/creatures/skin-vertices.ts';
import { motionOf, rigFor } from './toy-model.ts';

/** Where the source server has three's own Draco decoder, which is another build than the product's. */
export const THREES_DRACO = '/node_modules/three/examples/jsm/libs/draco/gltf/';

/** Files by path, as they were handed to a page. */
export const fromBase64 = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]),
  );

/** The name of the pose set that a clip became. */
export const setOf = (model, clipName) =>
  model.poseSets.some(({ name }) => name === clipName) ? clipName : clipName.split('|').at(-1);

/** A clip's length from its first key, which is where a pose set's weights start. */
export function spanOf(clip) {
  const start = Math.min(...clip.tracks.map((track) => track.times[0]));
  return { start, seconds: clip.duration - start };
}

/** Holds a scene at a time in a clip. Returns how to put it back. */
export function holdAt(scene, clip, time) {
  const mixer = new AnimationMixer(scene);
  Object.assign(mixer.clipAction(clip).setLoop(LoopOnce).play(), { clampWhenFinished: true });
  mixer.setTime(time);
  scene.updateMatrixWorld(true);
  return () => mixer.stopAllAction();
}

async function loadShapes(files, path, dracoLoader) {
  const read = async (name) => (await files.read(name, Infinity)).buffer;
  const readUri = async (uri) => (uri.startsWith('data:') ? (await fetch(uri)).arrayBuffer() : read(uri));
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    // Node has no images, and three's way of fetching needs a browser.
    const inside = parser.loadBuffer.bind(parser);
    parser.loadBuffer = (i) => (parser.json.buffers[i].uri ? readUri(parser.json.buffers[i].uri) : inside(i));
    return { name: 'shapes', loadMaterial: async () => new MeshBasicMaterial() };
  });
  return loader.setDRACOLoader(dracoLoader).parseAsync(await read(path), '');
}

function verticesOf(scene) {
  const vertices = [];
  scene.updateMatrixWorld(true);
  scene.traverse((mesh) => {
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i++)
      vertices.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld));
  });
  return vertices;
}

/** At rest and for each clip, the furthest that a vertex is from three's, in millimetres for each metre of body. */
export async function compareVertices(files, path, samples, dracoLoader = null) {
  const model = await readModel(files, path);
  const rig = rigFor(model);
  const body = createPosedBody(rig);
  const { scene, animations } = await loadShapes(files, path, dracoLoader);
  const bodySize = Math.max(...new Box3().setFromPoints(verticesOf(scene)).getSize(new Vector3()));
  const point = new Vector3();
  const worstAt = (pose) => {
    poseBody(body, rig, motionOf(rig, pose));
    const ours = skinVertices(model, body).flatMap((positions) => [...positions]);
    const theirs = verticesOf(scene);
    if (ours.length !== 3 * theirs.length) throw new Error(`${ours.length / 3} vertices, not ${theirs.length}.`);
    const gaps = theirs.map((vertex, i) => vertex.distanceTo(point.fromArray(ours, 3 * i)));
    return (1000 * gaps.reduce((a, b) => Math.max(a, b))) / bodySize;
  };

  const errors = { rest: worstAt({}) };
  for (const clip of animations) {
    const { start, seconds } = spanOf(clip);
    // The golden ratio spreads the times over the clip without landing on its keys.
    const shares = [0, 1, ...Array.from({ length: samples }, (_, i) => ((i + 1) * 0.618034) % 1)];
    const worst = shares.map((share) => {
      const release = holdAt(scene, clip, start + share * seconds);
      const error = worstAt({ node: setOf(model, clip.name), weight: share * seconds });
      release();
      return error;
    });
    errors[clip.name] = Math.max(...worst);
  }
  return errors;
}
