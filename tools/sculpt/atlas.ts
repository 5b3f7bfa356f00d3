import { Atlas, Initialize } from 'watlas';
import type { MappedPiece } from './bake.ts';
import type { Piece } from './piece.ts';
import { add, range, scale, snap, type V3 } from './vectors.ts';

/** Cuts pieces into islands and packs them into one square texture `size` texels wide. */
export async function unwrap(pieces: Piece[], size: number): Promise<MappedPiece[]> {
  await Initialize();
  const parts = pieces.flatMap(splitByDetail);
  const atlas = new Atlas();
  for (const { piece, detail } of parts) {
    // The packer gives every metre the same texels, so a part that needs more is shown to it larger.
    atlas.addMesh({
      vertexPositionData: Float32Array.from(piece.positions.flat(), (value) => snap(value, 16) * detail * 10),
      vertexCount: piece.positions.length,
      vertexPositionStride: 12,
      indexData: Uint32Array.from(piece.indices),
      indexCount: piece.indices.length,
    });
  }
  atlas.computeCharts({ maxCost: 4, normalSeamWeight: 0, textureSeamWeight: 0 });
  // Packing at half size is four times as quick, and doubles the gaps.
  atlas.packCharts({ resolution: size / 2, padding: 3, bilinear: true });
  const mapped = parts.map(({ piece }, index): MappedPiece => {
    const mesh = atlas.getMesh(index);
    const vertices = range(mesh.vertexCount).map((vertex) => mesh.getVertex(vertex));
    const indices = new Uint32Array(mesh.indexCount);
    mesh.getIndexArray(indices);
    const pick = (values: V3[]): V3[] => vertices.map(({ xref }) => values[xref]);
    return {
      ...piece,
      positions: pick(piece.positions),
      normals: pick(piece.normals),
      coords: pick(piece.coords),
      indices: [...indices],
      uvs: vertices.map(({ uv }) => [uv[0] / atlas.width, uv[1] / atlas.height]),
    };
  });
  atlas.delete();
  return mapped;
}

function splitByDetail(piece: Piece): { piece: Piece; detail: number }[] {
  const groups = new Map<number, number[]>();
  for (let i = 0; i < piece.indices.length; i += 3) {
    const corners = piece.indices.slice(i, i + 3);
    const [a, b, c] = corners.map((index) => piece.positions[index]);
    const detail = piece.detail?.(scale(add(add(a, b), c), 1 / 3)) ?? 1;
    if (!groups.has(detail)) groups.set(detail, []);
    groups.get(detail)?.push(...corners);
  }
  return [...groups].map(([detail, indices]) => {
    const used = [...new Set(indices)];
    const renumbered = new Map(used.map((old, index) => [old, index]));
    const pick = (values: V3[]): V3[] => used.map((old) => values[old]);
    const part = { positions: pick(piece.positions), normals: pick(piece.normals), coords: pick(piece.coords) };
    return { piece: { ...piece, ...part, indices: indices.map((old) => renumbered.get(old) ?? 0) }, detail };
  });
}
