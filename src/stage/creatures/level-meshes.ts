import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  type Material,
} from 'three';
import type { Batch } from './batches.ts';

/** Draws the individuals that are at one level of detail, with one call for each material. */
export class LevelMeshes {
  readonly meshes: Mesh<InstancedBufferGeometry, Material>[];
  private readonly members: InstancedBufferAttribute;
  private count = 0;

  constructor(batches: readonly Batch[], triangles: readonly Uint32Array[], individuals: number) {
    this.members = new InstancedBufferAttribute(new Float32Array(individuals), 1).setUsage(DynamicDrawUsage);
    this.meshes = batches.map(({ attributes }, batch) => {
      const geometry = new InstancedBufferGeometry();
      const short = attributes.position.count < 0xffff;
      geometry.setIndex(new BufferAttribute(short ? Uint16Array.from(triangles[batch]) : triangles[batch], 1));
      geometry.attributes = { ...attributes, individual: this.members };
      const mesh = new Mesh<InstancedBufferGeometry, Material>(geometry);
      // The geometry's own positions say nothing of where its instances are.
      mesh.frustumCulled = false;
      mesh.raycast = () => undefined;
      return mesh;
    });
    this.finish();
  }

  add(individual: number): void {
    this.members.array[this.count++] = individual;
  }

  /** Shows those added since the last call. */
  finish(): void {
    for (let i = 0; i < this.meshes.length; i++) {
      this.meshes[i].geometry.instanceCount = this.count;
      this.meshes[i].visible = this.count > 0;
    }
    this.members.needsUpdate = true;
    this.count = 0;
  }
}
