import { alignmentSchema } from '../../src/cave/alignment.ts';
import { viewportSchema } from '../../src/cave/cave-schema.ts';

export const aligned = (alignment = {}) => alignmentSchema.parse(alignment);

/** A part of the plane z = −2, which faces the room. */
export function tile(name, [left, right], [bottom, top] = [0, 2]) {
  return { name, lowerLeft: [left, bottom, -2], lowerRight: [right, bottom, -2], upperLeft: [left, top, -2] };
}

/** One window, "main", with a viewport for each wall, in a row. `viewports` has what else each should say. */
export function inOneWindow(walls, viewports = []) {
  const parts = walls.map(({ name }, i) =>
    viewportSchema.parse({ wall: name, rect: [i / walls.length, 0, 1 / walls.length, 1], ...viewports[i] }),
  );
  return { walls, windows: [{ name: 'main', viewports: parts }] };
}
