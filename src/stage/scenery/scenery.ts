import { DirectionalLight, HemisphereLight, Color, Mesh, type Object3D, type Scene, type WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Look } from '../../contracts/look.ts';

export interface Scenery {
  root: Object3D;
  solids: Mesh[];
  update(simulatedSeconds: number): void;
  dispose(): void;
}

export async function loadScenery(options: { renderer: WebGLRenderer; scene: Scene; url: string; look: Look }): Promise<Scenery> {
  const { scene, url, look } = options;
  const root = (await new GLTFLoader().loadAsync(url)).scene;
  const solids: Mesh[] = [];
  root.traverse((node) => node instanceof Mesh && solids.push(node as Mesh));
  const sun = new DirectionalLight(look.sun.colour, look.sun.intensity);
  sun.position.set(1, 2, 1.5);
  root.add(sun, new HemisphereLight(look.ambient.above, look.ambient.below, 1.7));
  scene.background = new Color(look.sky.middle);
  scene.add(root);
  root.updateMatrixWorld(true);
  return { root, solids, update() {}, dispose: () => void root.removeFromParent() };
}
