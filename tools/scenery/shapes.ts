import { BoxGeometry, BufferGeometry, CatmullRomCurve3, Float32BufferAttribute, LatheGeometry } from 'three';
import { PlaneGeometry, Shape, TubeGeometry, Vector2, Vector3 } from 'three';
import type { Vec3 } from '../../src/contracts/maths.ts';
import { repeat } from './chance.ts';

export type Point2 = readonly [x: number, y: number];

/** A box between two corners, divided so that light can vary along it every `cell` metres. */
export function box([x0, y0, z0]: Vec3, [x1, y1, z1]: Vec3, cell = 0.4): BufferGeometry {
  const size = [x1 - x0, y1 - y0, z1 - z0].map(Math.abs);
  const cells = size.map((length) => Math.max(1, Math.round(length / cell)));
  return new BoxGeometry(...size, ...cells).translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
}

/** Turns a profile of [radius, height], listed from the bottom up its outside, about the y axis. */
export function lathe(profile: readonly Point2[], sides = 12): BufferGeometry {
  return new LatheGeometry(vectors(profile), sides, Math.PI / sides);
}

export function faceted(shape: BufferGeometry): BufferGeometry {
  const flat = shape.index ? shape.toNonIndexed() : shape;
  flat.computeVertexNormals();
  return flat;
}

/** A smooth rod through points. */
export function rod(points: readonly Vec3[], radius: number, segments = points.length - 1, sides = 4): BufferGeometry {
  return new TubeGeometry(new CatmullRomCurve3(points.map((point) => new Vector3(...point))), segments, radius, sides);
}

/** A smooth sheet over u and v from 0 to 1. It faces whoever sees u run to the right and v upward. */
export function sheet(across: number, along: number, at: (u: number, v: number) => Vec3): BufferGeometry {
  const shape = new PlaneGeometry(1, 1, across, along);
  const { position, uv } = shape.attributes;
  for (let i = 0; i < position.count; i++) position.setXYZ(i, ...at(uv.getX(i), uv.getY(i)));
  shape.computeVertexNormals();
  return shape;
}

export function triangles(corners: readonly Vec3[]): BufferGeometry {
  return faceted(new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners.flat(), 3)));
}

export function arc([x, y]: Point2, radius: number, fromDegrees: number, toDegrees: number, steps = 8): Point2[] {
  return repeat(steps + 1, (i) => {
    const angle = ((fromDegrees + ((toDegrees - fromDegrees) * i) / steps) * Math.PI) / 180;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** Up the left jamb of a round-headed opening, over it and down the right. */
export function archway(x: number, foot: number, spring: number, radius: number, steps = 16): Point2[] {
  return [[x - radius, foot], ...arc([x, spring], radius, 180, 0, steps), [x + radius, foot]];
}

export function rectangle(x0: number, y0: number, x1: number, y1: number): Point2[] {
  return [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ];
}

export function outline(points: readonly Point2[], holes: readonly (readonly Point2[])[] = []): Shape {
  const shape = new Shape(vectors(points));
  shape.holes.push(...holes.map((hole) => new Shape(vectors(hole))));
  return shape;
}

/**
 * A square moulding that follows a path in the xy plane, as three sheets: its face, at z = `front`, and its two
 * sides, which run to z = `back`. It lies `width` to the left of the path.
 */
export function moulding(path: readonly Point2[], width: number, front: number, back: number): BufferGeometry[] {
  const points = divide(vectors(path), 0.45);
  const last = points.length - 1;
  const mitres = points.map((point, i) => {
    const [before, after] = [Math.max(i, 1), Math.min(i + 1, last)].map((end) =>
      points[end]
        .clone()
        .sub(points[end - 1])
        .normalize(),
    );
    const along = before.clone().add(after).normalize();
    return new Vector2(-along.y, along.x).multiplyScalar(width / Math.max(0.5, along.dot(after))).add(point);
  });
  const strip = (from: Vector2[], fromZ: number, to: Vector2[], toZ: number): BufferGeometry =>
    sheet(last, 1, (u, v) => {
      const { x, y } = (v ? to : from)[Math.round(u * last)];
      return [x, y, v ? toZ : fromZ];
    });
  return [strip(points, back, points, front), strip(points, front, mitres, front), strip(mitres, front, mitres, back)];
}

function divide(points: Vector2[], longest: number): Vector2[] {
  return points.flatMap((point, i) => {
    if (i === 0) return [point];
    const steps = Math.ceil(point.distanceTo(points[i - 1]) / longest - 1e-6);
    return repeat(steps, (step) => points[i - 1].clone().lerp(point, (step + 1) / steps));
  });
}

function vectors(points: readonly Point2[]): Vector2[] {
  return points.map(([x, y]) => new Vector2(x, y));
}
