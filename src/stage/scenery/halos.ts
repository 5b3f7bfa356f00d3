import { BufferGeometry, Color, CustomBlending, Float32BufferAttribute, Mesh, OneFactor } from 'three';
import { OneMinusSrcColorFactor, ShaderMaterial, Vector3, type IUniform, type Object3D } from 'three';

const DEFAULT_COLOUR = '#ffb060';
const CORNERS = [-1, -1, 1, -1, 1, 1, -1, 1];

// Each square faces the eye's position, not the screen, so that it crosses a CAVE's seams unbroken.
const vertexShader = /* glsl */ `
  uniform float breezePhase;
  attribute vec3 corner, tint;
  varying vec2 across;
  varying vec3 glow;
  void main() {
    float radius = corner.z;
    vec3 centre = (modelViewMatrix * vec4(position, 1.0)).xyz;
    vec3 away = normalize(centre);
    vec3 right = normalize(cross(away, viewMatrix[1].xyz + vec3(1e-4, 0.0, 0.0)));
    vec3 up = cross(right, away);
    float offset = dot(position, vec3(3.1, 5.7, 2.3));
    float breath = 0.9 + 0.06 * sin(breezePhase * 353.0 + offset) + 0.04 * sin(breezePhase * 811.0 + 2.0 * offset);
    across = corner.xy;
    glow = tint * breath * smoothstep(radius, 2.0 * radius, length(centre));
    // In front of its own lamp, and mostly clear of the wall behind that.
    gl_Position = projectionMatrix * vec4(centre + radius * (right * corner.x + up * corner.y - 0.5 * away), 1.0);
  }
`;

const fragmentShader = /* glsl */ `
  varying vec2 across;
  varying vec3 glow;
  void main() {
    float near = max(0.0, 1.0 - length(across));
    gl_FragColor = linearToOutputTexel(vec4(glow, 1.0)) * near * near * (0.35 + 0.45 * near);
  }
`;

/** One mesh that draws a soft glow at every node whose extras give a `halo` radius; none if there is no such node. */
export function createHalos(model: Object3D, phase: IUniform<number>): Mesh[] {
  const positions: number[] = [];
  const corners: number[] = [];
  const tints: number[] = [];
  const indices: number[] = [];
  model.traverse((node) => {
    const { halo, haloColour } = node.userData as Record<string, unknown>;
    if (typeof halo !== 'number' || halo <= 0) return;
    const centre = node.getWorldPosition(new Vector3());
    const tint = new Color(typeof haloColour === 'string' ? haloColour : DEFAULT_COLOUR);
    const first = positions.length / 3;
    indices.push(...[0, 1, 2, 0, 2, 3].map((i) => first + i));
    for (let i = 0; i < 4; i++) {
      positions.push(centre.x, centre.y, centre.z);
      corners.push(CORNERS[2 * i], CORNERS[2 * i + 1], halo);
      tints.push(tint.r, tint.g, tint.b);
    }
  });
  if (indices.length === 0) return [];

  const geometry = new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('corner', new Float32BufferAttribute(corners, 3))
    .setAttribute('tint', new Float32BufferAttribute(tints, 3));
  const material = new ShaderMaterial({
    vertexShader,
    fragmentShader,
    uniforms: { breezePhase: phase },
    transparent: true,
    depthWrite: false,
    // "Screen" blending, which brightens without burning out.
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcColorFactor,
  });
  const mesh = new Mesh(geometry, material);
  mesh.name = 'halos';
  mesh.frustumCulled = false;
  return [mesh];
}
