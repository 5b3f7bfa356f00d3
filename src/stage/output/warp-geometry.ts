import { BufferGeometry, Float32BufferAttribute } from 'three';
import { flatMesh, wholeCells } from '../../cave/warp-mesh.ts';

/** A position's z is its node's brightness. */
export function warpGeometry(mesh = flatMesh(2)): BufferGeometry {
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
