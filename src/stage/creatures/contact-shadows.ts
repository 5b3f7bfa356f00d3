import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
} from 'three';
import type { Motion } from '../../contracts/motion.ts';
import { createFooting, findFooting, type Floor } from './footing.ts';
import type { Blob } from './shadow-blobs.ts';

/** A spot's centre and darkness, then its two axes across the ground. */
const SPOT_FLOATS = 10;
/** A round lump's surface lies this many standard deviations from its centre. */
const SURFACE_SIGMAS = Math.sqrt(3);
/** A spot is drawn out to this many standard deviations. */
const EDGE_SIGMAS = 2.6;
/** Times a lump's variance: lets the dark show round the foot that stands on it. */
const SPREAD = 1.5;
const BLUR_PER_METRE_UP = 0.3;
const LEAST_BLUR_METRES = 0.015;
/** Under a lump in the air, and under one that touches. */
const AIR_DARKNESS = 0.52;
const TOUCH_DARKNESS = 1;
/** The darkness of a touch fades over this height. */
const TOUCH_METRES = 0.035;
const FAINTEST = 1 / 255;
/** Clear of the floor's own depth. */
const LIFT_METRES = 0.003;

const VERTEX = /* glsl */ `
#include <fog_pars_vertex>
attribute vec4 spot;
attribute vec3 firstAxis;
attribute vec3 secondAxis;
varying vec3 vSpot;

void main() {
  vec2 sigmas = ${EDGE_SIGMAS} * position.xy;
  vSpot = vec3(sigmas, spot.w);
  vec4 mvPosition = modelViewMatrix * vec4(spot.xyz + sigmas.x * firstAxis + sigmas.y * secondAxis, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <fog_vertex>
}`;

const FRAGMENT = /* glsl */ `
#include <fog_pars_fragment>
varying vec3 vSpot;

void main() {
  float atEdge = ${Math.exp(-0.5 * EDGE_SIGMAS ** 2)};
  float bell = max(0.0, exp(-0.5 * dot(vSpot.xy, vSpot.xy)) - atEdge) / (1.0 - atEdge);
  gl_FragColor = vec4(0.0, 0.0, 0.0, vSpot.z * bell);
  #include <fog_fragment>
}`;

/** The shadows of a whole species in one draw call: a soft spot under each lump, wider and fainter the higher it is. */
export class ContactShadows {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private readonly blobs: readonly Blob[];
  private readonly spots: InstancedInterleavedBuffer;

  constructor(blobs: readonly Blob[], individuals: number) {
    this.blobs = blobs;
    const floats = new Float32Array(2 * SPOT_FLOATS * blobs.length * individuals);
    this.spots = new InstancedInterleavedBuffer(floats, SPOT_FLOATS).setUsage(DynamicDrawUsage);
    const geometry = new InstancedBufferGeometry()
      .setIndex([0, 2, 1, 0, 3, 2])
      .setAttribute('position', new BufferAttribute(Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0), 3))
      .setAttribute('spot', new InterleavedBufferAttribute(this.spots, 4, 0))
      .setAttribute('firstAxis', new InterleavedBufferAttribute(this.spots, 3, 4))
      .setAttribute('secondAxis', new InterleavedBufferAttribute(this.spots, 3, 7));
    const material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: UniformsUtils.clone(UniformsLib.fog),
      fog: true,
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    });
    this.mesh = new Mesh(geometry, material);
    // Before other see-through things, all of which are above the ground.
    Object.assign(this.mesh, { name: 'shadows', frustumCulled: false, renderOrder: -1 });
    this.clear();
  }

  clear(): void {
    this.mesh.geometry.instanceCount = 0;
    this.mesh.visible = false;
  }

  /** How far beyond a body this high above the ground its shadow can show. */
  static reach(heightMetres: number): number {
    return EDGE_SIGMAS * (BLUR_PER_METRE_UP * heightMetres + LEAST_BLUR_METRES);
  }

  /** `world` holds a column-major matrix for each bone. */
  add(motion: Motion, world: ArrayLike<number>): void {
    for (let i = 0; i < this.blobs.length; i++) {
      placeBlob(this.blobs[i], world);
      findFooting(footing, motion, placed);
      // A step hides whatever of the lower spot lies beneath it, so only the upper one has to be faded.
      if (footing.stepped) this.addSpot(footing.lower, motion);
      this.addSpot(footing.upper, motion);
    }
    this.mesh.visible = this.mesh.geometry.instanceCount > 0;
    this.spots.needsUpdate = true;
  }

  private addSpot(floor: Floor, motion: Motion): void {
    const { x, y, z, xx, yy, zz, xz } = placed;
    const bottom = y - SURFACE_SIGMAS * Math.sqrt(Math.max(0, yy));
    const gap = Math.max(0, bottom - floor.height);

    const blur = (BLUR_PER_METRE_UP * gap + LEAST_BLUR_METRES * motion.size) ** 2;
    // The Cholesky factor of the blurred covariance turns a unit disc into the spot.
    const wide = Math.sqrt(SPREAD * xx + blur);
    const skew = (SPREAD * xz) / wide;
    const deep = Math.sqrt(SPREAD * zz + blur - skew * skew);
    // Blurring spreads the same shade over more ground.
    const thinning = (SPREAD * Math.sqrt(Math.max(0, xx * zz - xz * xz))) / (wide * deep);
    const touch = Math.exp(-gap / (TOUCH_METRES * motion.size));
    const share = floor === footing.upper ? footing.upperShare : 1;
    const darkness = share * thinning * (AIR_DARKNESS + touch * (TOUCH_DARKNESS - AIR_DARKNESS));
    if (!(darkness > FAINTEST)) return;

    const out = this.spots.array;
    const at = SPOT_FLOATS * this.mesh.geometry.instanceCount++;
    out[at] = x;
    out[at + 1] = floor.height + LIFT_METRES;
    out[at + 2] = z;
    out[at + 3] = darkness;
    out[at + 4] = wide;
    out[at + 5] = wide * floor.slopeX + skew * floor.slopeZ;
    out[at + 6] = skew;
    out[at + 8] = deep * floor.slopeZ;
    out[at + 9] = deep;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}

const footing = createFooting();
/** The last blob placed: its centre in the world, and the terms of its covariance that a shadow needs. */
const placed = { x: 0, y: 0, z: 0, xx: 0, yy: 0, zz: 0, xz: 0 };

function placeBlob({ bone, centre, covariance }: Blob, world: ArrayLike<number>): void {
  const at = 16 * bone;
  placed.x = world[at + 12];
  placed.y = world[at + 13];
  placed.z = world[at + 14];
  placed.xx = placed.yy = placed.zz = placed.xz = 0;
  for (let i = 0, a = at; i < 3; i++, a += 4) {
    placed.x += world[a] * centre[i];
    placed.y += world[a + 1] * centre[i];
    placed.z += world[a + 2] * centre[i];
    for (let j = 0, b = at; j < 3; j++, b += 4) {
      const term = covariance[3 * i + j];
      placed.xx += world[a] * term * world[b];
      placed.yy += world[a + 1] * term * world[b + 1];
      placed.zz += world[a + 2] * term * world[b + 2];
      placed.xz += world[a] * term * world[b + 2];
    }
  }
}
