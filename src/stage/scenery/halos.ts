import { Color, CustomBlending, DynamicDrawUsage, Float32BufferAttribute, InstancedBufferGeometry } from 'three';
import { InstancedInterleavedBuffer, InterleavedBufferAttribute, Mesh, OneFactor, OneMinusSrcColorFactor } from 'three';
import { ShaderMaterial, Vector3, type IUniform, type Object3D } from 'three';

const DEFAULT_COLOUR = '#ffb060';
/** A centre and radius, a colour, a tail and a height above the floor. */
const FLOATS = 11;
const HIGH_UP = 1000;
const NO_TAIL = new Vector3();

// Each square faces the eye's position, not the screen, so that it crosses a CAVE's seams unbroken.
const vertexShader = /* glsl */ `
  uniform float breezePhase;
  attribute vec4 ball;
  attribute vec3 tint, tail;
  attribute float height;
  varying vec3 across, glow;
  varying float overFloor;
  void main() {
    float radius = ball.w;
    vec3 centre = (modelViewMatrix * vec4(ball.xyz, 1.0)).xyz;
    vec3 away = normalize(centre);
    vec3 trail = mat3(modelViewMatrix) * tail;
    trail -= away * dot(trail, away);
    float stretch = length(trail) / radius;
    vec3 right = normalize(cross(away, stretch > 0.01 ? trail : viewMatrix[1].xyz + vec3(1e-4, 0.0, 0.0)));
    vec3 up = cross(right, away);
    float offset = 2.4 * float(gl_InstanceID);
    float breath = 0.9 + 0.06 * sin(breezePhase * 353.0 + offset) + 0.04 * sin(breezePhase * 811.0 + 2.0 * offset);
    across = vec3(position.x, position.y + stretch * max(0.0, position.y), stretch);
    glow = tint * breath * smoothstep(radius, 2.0 * radius, length(centre));
    // In front of its own lamp, and mostly clear of the wall behind that.
    vec3 corner = radius * (right * across.x + up * across.y - 0.5 * away);
    overFloor = (height + dot(corner, viewMatrix[1].xyz)) / radius;
    gl_Position = projectionMatrix * vec4(centre + corner, 1.0);
  }
`;

const fragmentShader = /* glsl */ `
  varying vec3 across, glow;
  varying float overFloor;
  void main() {
    float near = max(0.0, 1.0 - length(vec2(across.x, across.y / (across.y > 0.0 ? 1.0 + across.z : 1.0))));
    // The floor would cut it off along a straight line.
    near *= smoothstep(-0.05, 0.3, overFloor);
    gl_FragColor = linearToOutputTexel(vec4(glow, 1.0)) * near * near * (0.35 + 0.45 * near);
  }
`;

export interface Halo {
  centre: Vector3;
  radius: number;
  colour: Color;
}

/** The halos of the nodes whose extras give a `halo` radius, in world space. World matrices must be up to date. */
export function findHalos(model: Object3D): Halo[] {
  const halos: Halo[] = [];
  model.traverse(({ userData, matrixWorld }) => {
    const { halo, haloColour } = userData as Record<string, unknown>;
    if (typeof halo !== 'number' || halo <= 0) return;
    const colour = new Color(typeof haloColour === 'string' ? haloColour : DEFAULT_COLOUR);
    halos.push({ centre: new Vector3().setFromMatrixPosition(matrixWorld), radius: halo, colour });
  });
  return halos;
}

/** Soft glows, in one draw call. */
export class Halos {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  readonly #floats: InstancedInterleavedBuffer;

  constructor(capacity: number, phase: IUniform<number>) {
    this.#floats = new InstancedInterleavedBuffer(new Float32Array(FLOATS * capacity), FLOATS);
    const geometry = new InstancedBufferGeometry()
      .setIndex([0, 1, 2, 0, 2, 3])
      .setAttribute('position', new Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3))
      .setAttribute('ball', new InterleavedBufferAttribute(this.#floats.setUsage(DynamicDrawUsage), 4, 0))
      .setAttribute('tint', new InterleavedBufferAttribute(this.#floats, 3, 4))
      .setAttribute('tail', new InterleavedBufferAttribute(this.#floats, 3, 7))
      .setAttribute('height', new InterleavedBufferAttribute(this.#floats, 1, 10));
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
    this.mesh = Object.assign(new Mesh(geometry, material), { name: 'halos', frustumCulled: false });
    this.clear();
  }

  clear(): void {
    this.mesh.geometry.instanceCount = 0;
  }

  /** It is drawn out along `tail`, in metres from its centre, and fades towards a floor `height` metres below. */
  add(centre: Vector3, radius: number, colour: Color, tail = NO_TAIL, height = HIGH_UP): void {
    const { array } = this.#floats;
    const at = FLOATS * this.mesh.geometry.instanceCount++;
    centre.toArray(array, at);
    array[at + 3] = radius;
    colour.toArray(array, at + 4);
    tail.toArray(array, at + 7);
    array[at + 10] = Math.min(height, HIGH_UP);
    this.#floats.needsUpdate = true;
  }
}
