import { Mesh, type Material, type Object3D } from 'three';

/** A fine even grain, which needs no sorting and leaves the depth right. */
const GRAIN = 'fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))))';

/** Lets each of a troupe's individuals thin out by its entry in `opacities`, which is read at every frame. */
export function dissolveBy(troupe: Object3D, opacities: Float32Array): void {
  const materials = new Set<Material>();
  troupe.traverse((part) => {
    if (part instanceof Mesh && (part as Mesh).geometry.hasAttribute('individual'))
      materials.add(part.material as Material);
  });
  for (const material of materials) {
    const skin = material.onBeforeCompile.bind(material);
    material.onBeforeCompile = (shader, renderer) => {
      skin(shader, renderer);
      shader.uniforms.opacities = { value: opacities };
      shader.vertexShader = shader.vertexShader.replace(
        'void main() {',
        `uniform vec4 opacities[${opacities.length / 4}];
        flat varying float vOpacity;
        $&
        vOpacity = opacities[int(individual) / 4][int(individual) % 4];`,
      );
      shader.fragmentShader = shader.fragmentShader.replace(
        'void main() {',
        `flat varying float vOpacity;
        $&
        if (vOpacity <= ${GRAIN}) discard;`,
      );
    };
  }
}
