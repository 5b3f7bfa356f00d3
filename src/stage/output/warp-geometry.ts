import { BufferGeometry, Float32BufferAttribute } from 'three';
import { UNIT_SQUARE } from '../../cave/homography.ts';
import { wholeCells, type MeshNode, type WarpMesh } from '../../cave/warp-mesh.ts';

/** The shader smooths the picture's edge, and needs the pixels just outside it. */
const MARGIN = 0.02;

const ONE_CELL: WarpMesh = {
  columns: 2,
  rows: 2,
  nodes: [0, 1, 3, 2].map((corner): MeshNode => {
    const [u, v] = UNIT_SQUARE[corner].map((side) => (side ? 1 + MARGIN : -MARGIN));
    return [u, v, u, v, 1];
  }),
};

/** A position's z is its node's brightness. */
export function warpGeometry(mesh = ONE_CELL): BufferGeometry {
  const { columns, nodes } = mesh;
  const [positions, uvs] = [new Float32Array(3 * nodes.length), new Float32Array(2 * nodes.length)];
  nodes.forEach((node, i) => {
    if (!node) return;
    positions.set([node[0], node[1], node[4]], 3 * i);
    uvs.set([node[2], node[3]], 2 * i);
  });
  return new BufferGeometry()
    .setIndex(wholeCells(mesh).flatMap((i) => [i, i + 1, i + columns + 1, i, i + columns + 1, i + columns]))
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('uv', new Float32BufferAttribute(uvs, 2));
}
