import { Group, Mesh, Vector2, Vector4 } from 'three';
import type { BufferGeometry, IUniform, ShaderMaterial, WebGLRenderTarget } from 'three';
import type { BlackLevel } from '../../cave/black-level.ts';
import { homographyTo, type Vec2 } from '../../cave/homography.ts';
import { areasOf, eyesOf, type Projector } from '../../cave/projectors.ts';
import { createEyeTarget } from './eye-target.ts';
import { createHandleMark } from './handle-mark.ts';
import { warpGeometry } from './warp-geometry.ts';
import { createWarpMaterial, createWarpUniforms } from './warp-material.ts';

type Sheet = Mesh<BufferGeometry, ShaderMaterial>;

/** One viewport's targets, and what lays them on the window. Another stereo mode needs another of these. */
export class ViewportOutput {
  readonly root = new Group();
  /** In the order of `eyesOf`. */
  readonly targets: WebGLRenderTarget[];
  readonly #uniforms = createWarpUniforms();
  readonly #handle = { value: new Vector2() };
  readonly #parts: { area: IUniform<Vector4>; picture: Sheet; mark: Sheet }[];
  #projector: Projector;
  #geometry: BufferGeometry;

  constructor(projector: Projector, samples: number) {
    const { viewport, alignment, index } = projector;
    this.#projector = projector;
    this.#geometry = warpGeometry(alignment.mesh);
    this.targets = eyesOf(viewport).map(() => createEyeTarget(samples));
    const textures = this.targets.map(({ texture }) => texture);
    this.#parts = areasOf(viewport, 1, 1).map((_, i) => {
      const area = { value: new Vector4() };
      const material = createWarpMaterial(this.#uniforms, area, viewport.stereo, textures.slice(i));
      const picture = new Mesh(this.#geometry, material);
      const mark = createHandleMark(this.#uniforms, area, this.#handle);
      // Where viewports overlap in their window, the later lies on top.
      for (const sheet of [picture, mark])
        this.root.add(Object.assign(sheet, { frustumCulled: false, renderOrder: index }));
      return { area, picture, mark };
    });
  }

  get projector(): Projector {
    return this.#projector;
  }

  align(projector: Projector, { floor, spills }: BlackLevel): void {
    const { corners, mesh, blend, gamma, black, mirrored } = projector.alignment;
    if (mesh !== this.#projector.alignment.mesh) {
      this.#geometry.dispose();
      this.#geometry = warpGeometry(mesh);
      for (const { picture } of this.#parts) picture.geometry = this.#geometry;
    }
    this.#projector = projector;
    const uniforms = this.#uniforms;
    uniforms.pin.value.fromArray(homographyTo(corners));
    uniforms.mirrored.value = mirrored;
    uniforms.marginPixels.value = mesh ? 0 : 2;
    uniforms.curve.value = blend.curve;
    uniforms.gamma.value = gamma;
    uniforms.black.value = black;
    uniforms.blackFloor.value = floor;
    uniforms.spillCount.value = spills.length;
    uniforms.spillBlacks.value.set(spills.map((spill) => spill.black));
    uniforms.spillEdges.value.set(spills.flatMap(({ edges }) => edges.flat()));
  }

  /** For one frame of a window of this many pixels. */
  prepare(width: number, height: number, isBlended: boolean, handle: Vec2 | null): void {
    const areas = areasOf(this.#projector.viewport, width, height);
    this.targets.forEach((target, i) => {
      const [, , wide, high] = areas[i] ?? areas[0];
      target.setSize(wide, high);
    });
    this.#parts.forEach(({ area, mark }, i) => {
      area.value.fromArray(areas[i]);
      mark.visible = handle !== null;
    });
    if (handle) this.#handle.value.fromArray(handle);
    const { left, bottom, right, top } = this.#projector.alignment.blend;
    this.#uniforms.blendWidths.value.set(left, bottom, right, top).multiplyScalar(isBlended ? 1 : 0);
    this.#uniforms.windowSize.value = [width, height];
  }

  dispose(): void {
    this.root.removeFromParent();
    for (const target of this.targets) target.dispose();
    for (const { picture, mark } of this.#parts) {
      for (const part of [picture.geometry, picture.material, mark.geometry, mark.material]) part.dispose();
    }
  }
}
