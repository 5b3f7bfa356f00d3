import { Matrix3, Matrix4, Plane, Vector3, type Box3, type BufferGeometry } from 'three';
import type { Rgb } from './colour.ts';

/** A colour, or one for each vertex from its place and normal before the shape is placed, and its index. */
export type Paint = Rgb | ((point: Vector3, normal: Vector3, index: number) => Rgb);

export interface Vertex {
  point: Vector3;
  normal: Vector3;
  colour: Rgb;
  uv: readonly [number, number];
  /** From 0, held fast, to 1, free in the breeze. */
  flutter: number;
}

/** Points lie on a grid this fine, which makes the file compress well. */
const STEPS_PER_METRE = 512;

/** Triangles that will be drawn together. */
export class Batch {
  readonly vertices: Vertex[] = [];
  readonly indices: number[] = [];

  add(shape: BufferGeometry, paint: Paint, placement = new Matrix4(), flutter?: (vertex: number) => number): this {
    const { position, normal: normals } = shape.attributes;
    const uvs = shape.hasAttribute('uv') ? shape.attributes.uv : undefined;
    const turn = new Matrix3().getNormalMatrix(placement);
    const first = this.vertices.length;
    for (let i = 0; i < position.count; i++) {
      const point = new Vector3().fromBufferAttribute(position, i);
      const normal = new Vector3().fromBufferAttribute(normals, i);
      this.vertices.push({
        colour: typeof paint === 'function' ? paint(point, normal, i) : paint,
        flutter: flutter?.(i) ?? 0,
        uv: uvs ? [uvs.getX(i), uvs.getY(i)] : [0, 0],
        point: point.applyMatrix4(placement).multiplyScalar(STEPS_PER_METRE).round().divideScalar(STEPS_PER_METRE),
        normal: normal.applyMatrix3(turn).normalize(),
      });
    }
    const corners = shape.index?.array ?? Array.from({ length: position.count }, (_, i) => i);
    for (let i = 0; i < corners.length; i += 3) {
      const triangle = [first + corners[i], first + corners[i + 1], first + corners[i + 2]];
      const [a, b, c] = triangle.map((index) => this.vertices[index].point);
      if (!a.equals(b) && !b.equals(c) && !c.equals(a)) this.indices.push(...triangle);
    }
    return this;
  }

  /** Drops the triangles that turn their backs on every point of a box. */
  keepFacing(eyes: Box3): void {
    const plane = new Plane();
    let kept = 0;
    for (let i = 0; i < this.indices.length; i += 3) {
      const [a, b, c] = this.indices.slice(i, i + 3).map((index) => this.vertices[index].point);
      if (plane.setFromCoplanarPoints(a, b, c).distanceToPoint(eyes.min) <= 0 && !eyes.intersectsPlane(plane)) continue;
      this.indices.copyWithin(kept, i, i + 3);
      kept += 3;
    }
    this.indices.length = kept;
  }
}
