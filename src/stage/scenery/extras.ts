import { Mesh, type Material, type Object3D } from 'three';

/** A key of a glTF node's `extras`, from the node itself or its nearest ancestor that has it. */
export function inheritedExtra(node: Object3D, key: string): unknown {
  return node.userData[key] ?? (node.parent ? inheritedExtra(node.parent, key) : undefined);
}

export function isMesh(node: Object3D): node is Mesh {
  return node instanceof Mesh;
}

export function materialsOf(mesh: Mesh): Material[] {
  return [mesh.material].flat();
}
