import { BufferGeometry, Float32BufferAttribute, InstancedMesh, Matrix4, Vector3, type Mesh } from 'three';

function placesOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, copy) =>
    new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * copy).premultiply(mesh.matrixWorld),
  );
}

/** All the triangles of these meshes as one geometry in world space. Their world matrices must be up to date. */
export function solidTriangles(meshes: readonly Mesh[]): BufferGeometry {
  const positions: number[] = [];
  const corner = new Vector3();
  for (const mesh of meshes) {
    const { index, attributes } = mesh.geometry;
    const corners = (index ?? attributes.position).count;
    for (const place of placesOf(mesh))
      for (let i = 0; i < corners - (corners % 3); i++) {
        corner.fromBufferAttribute(attributes.position, index?.getX(i) ?? i).applyMatrix4(place);
        positions.push(corner.x, corner.y, corner.z);
      }
  }
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
}
