import { CustomBlending, DstColorFactor, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh } from 'three';
import { DoubleSide, Matrix4, OneFactor, OneMinusSrcAlphaFactor, PlaneGeometry, Quaternion, Ray } from 'three';
import { ShaderMaterial, Vector3, ZeroFactor, type Color, type Mesh } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { ramp } from '../../contracts/maths.ts';
import { solidTriangles } from '../../devices/solid-triangles.ts';

/** Higher than this, a thing leaves no mark on the floor. */
const HIGHEST = 4;
/** A shadow's rim, in radii of its thing, and how much it widens for each metre of height. */
const SHADOW_RADII = 1.9;
const BLUR_PER_METRE_UP = 0.3;
const DARKNESS = 0.85;
/** A pool of light's rim, in radii of its halo. */
const POOL_RADII = 1.8;
/** Clear of the floor's own depth. */
const LIFT = 0.004;
const UP = new Vector3(0, 1, 0);

const vertexShader = /* glsl */ `
  attribute vec4 tone;
  varying vec2 across;
  varying vec4 vTone;
  void main() {
    across = position.xz;
    vTone = tone;
    gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
  }
`;

const fragmentShader = /* glsl */ `
  varying vec2 across;
  varying vec4 vTone;
  void main() {
    float near = max(0.0, 1.0 - dot(across, across));
    gl_FragColor = vTone * near * near * near;
  }
`;

/** The solid surface straight under a point. It is looked for again only when the point has moved. */
export class Underfoot {
  readonly above = new Vector3(NaN, NaN, NaN);
  readonly point = new Vector3();
  readonly tilt = new Quaternion();
  /** Metres down to it. */
  drop = Infinity;
}

const _ray = new Ray(new Vector3(), new Vector3(0, -1, 0));
const _matrix = new Matrix4();
const _scale = new Vector3();

/** The soft shadows of all props, and the pools of light round those that glow, in one draw call. */
export class FloorSpots {
  readonly mesh: InstancedMesh;
  readonly #solids: MeshBVH;
  readonly #tones: InstancedBufferAttribute;

  constructor(solids: readonly Mesh[], capacity: number) {
    this.#solids = new MeshBVH(solidTriangles(solids));
    this.#tones = new InstancedBufferAttribute(new Float32Array(4 * capacity), 4).setUsage(DynamicDrawUsage);
    const square = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2).setAttribute('tone', this.#tones);
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
      // The floor is multiplied by 1 + light − shade, so its own paint shows through both.
      blending: CustomBlending,
      blendSrc: DstColorFactor,
      blendDst: OneMinusSrcAlphaFactor,
      blendSrcAlpha: ZeroFactor,
      blendDstAlpha: OneFactor,
    });
    this.mesh = new InstancedMesh(square, material, capacity);
    this.mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    Object.assign(this.mesh, { name: 'prop-shadows', frustumCulled: false, renderOrder: -1 });
  }

  clear(): void {
    this.mesh.count = 0;
  }

  find(out: Underfoot, centre: Vector3): void {
    if (out.above.equals(centre)) return;
    _ray.origin.copy(out.above.copy(centre));
    const hit = this.#solids.raycastFirst(_ray, DoubleSide, 0, HIGHEST);
    out.drop = hit?.distance ?? Infinity;
    if (!hit?.face) return;
    const normal = hit.face.normal.multiplyScalar(hit.face.normal.y < 0 ? -1 : 1);
    out.point.copy(hit.point).addScaledVector(normal, LIFT);
    out.tilt.setFromUnitVectors(UP, normal);
  }

  addShadow(floor: Underfoot, radius: number): void {
    const sharp = SHADOW_RADII * radius;
    const blurred = sharp + BLUR_PER_METRE_UP * Math.max(0, floor.drop - radius);
    this.#add(floor, blurred, 0, 0, 0, DARKNESS * (sharp / blurred) * ramp(floor.drop, HIGHEST, HIGHEST / 2));
  }

  addPool(floor: Underfoot, haloRadius: number, { r, g, b }: Color): void {
    const reach = POOL_RADII * haloRadius;
    const strength = ramp(floor.drop, Math.min(HIGHEST, 2 * reach), 0);
    this.#add(floor, reach, strength * r, strength * g, strength * b, 0);
  }

  #add({ point, tilt }: Underfoot, radius: number, red: number, green: number, blue: number, shade: number): void {
    if (!(red + green + blue + shade > 0)) return;
    this.#tones.setXYZW(this.mesh.count, red, green, blue, shade);
    this.mesh.setMatrixAt(this.mesh.count++, _matrix.compose(point, tilt, _scale.setScalar(radius)));
    this.#tones.needsUpdate = this.mesh.instanceMatrix.needsUpdate = true;
  }
}
