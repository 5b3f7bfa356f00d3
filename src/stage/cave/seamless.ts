// three measures two things along a camera's axis, which is another one on each wall. These measure from the eye.
import { Mesh, ShaderChunk, Vector3, type RenderItem, type WebGLRenderer } from 'three';

const _centre = new Vector3();

/** For every shader that this page compiles from now on. It is worked out for each pixel, as a floor's triangles are large. */
export function measureFogFromTheEye(): void {
  const varying = ['varying float vFogDepth;', 'varying vec3 vFogRay;'] as const;
  const edits = {
    fog_pars_vertex: varying,
    fog_vertex: [/vFogDepth = - ?mvPosition\.z;/, 'vFogRay = mvPosition.xyz;'],
    fog_pars_fragment: [varying[0], `${varying[1]}\n#define vFogDepth length(vFogRay)\n`],
  } as const;
  for (const [name, [before, after]] of Object.entries(edits)) {
    const chunk = name as keyof typeof edits;
    ShaderChunk[chunk] = ShaderChunk[chunk].replace(before, after);
    if (!ShaderChunk[chunk].includes(after)) throw new Error(`three's ${name} is no longer as the walls expect.`);
  }
}

/** Draws see-through things from the furthest from `head` to the nearest. */
export function sortFromTheHead(renderer: WebGLRenderer, head: Vector3): void {
  const distanceOf = ({ object }: RenderItem): number => {
    const sphere = object instanceof Mesh ? (object as Mesh).geometry.boundingSphere : null;
    return (sphere ? _centre.copy(sphere.center) : _centre.setScalar(0))
      .applyMatrix4(object.matrixWorld)
      .distanceTo(head);
  };
  renderer.setTransparentSort(
    (a: RenderItem, b: RenderItem) =>
      a.groupOrder - b.groupOrder || a.renderOrder - b.renderOrder || distanceOf(b) - distanceOf(a) || a.id - b.id,
  );
}
