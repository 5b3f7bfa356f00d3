import { Document, NodeIO } from '@gltf-transform/core';
import { BoxGeometry } from 'three';

async function write(name: string, boxes: number[][]): Promise<void> {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const material = document.createMaterial().setBaseColorFactor([0.5, 0.4, 0.33, 1]).setMetallicFactor(0);
  for (const [x0, y0, z0, x1, y1, z1] of boxes) {
    const box = new BoxGeometry(x1 - x0, y1 - y0, z1 - z0).translate((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
    const vectors = (key: string) => document.createAccessor('', buffer).setType('VEC3').setArray(Float32Array.from(box.attributes[key].array));
    const primitive = document.createPrimitive().setMaterial(material).setAttribute('POSITION', vectors('position')).setAttribute('NORMAL', vectors('normal'))
      .setIndices(document.createAccessor('', buffer).setArray(Uint16Array.from(box.index?.array ?? [])));
    scene.addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  }
  await new NodeIO().write(`assets/scenes/${name}.glb`, document);
}
await write('lab', [[-6, -0.2, -6, 6, 0, 6], [-5, 0, 1.95, -1, 2.5, 2.05]]);
await write('garden', [[-6, -0.2, -6, 6, 0, 6], [-6, 0, -6, 6, 0.14, -3.2], [-6, 0, -6.4, 6, 3, -6], [-6, 0, 6, 6, 3, 6.4], [-6.4, 0, -6, -6, 3, 6], [6, 0, -6, 6.4, 3, 6], [-4.4, 0, -1.1, -2.4, 2.2, -0.85]]);
