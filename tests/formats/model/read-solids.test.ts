import { Document, WebIO } from '@gltf-transform/core';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { Box3, BoxGeometry, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { readSolids } from '../../../src/formats/model/read-solids.ts';
import { addAccessor, addPrimitive, memoryFiles, turn } from '../../support/toy-model.ts';

/** `arrange` is given a maker of unit cubes, and returns the scene's top nodes. */
async function solidsOf(arrange) {
  const document = new Document();
  const mesh = document.createMesh().addPrimitive(addPrimitive(document, new BoxGeometry()));
  const scene = document.createScene();
  for (const node of arrange(() => document.createNode().setMesh(mesh), document)) scene.addChild(node);
  const bytes = await new WebIO().registerExtensions([EXTMeshGPUInstancing]).writeBinary(document);
  return (await readSolids(memoryFiles({ 'room.glb': bytes }), 'room.glb')).triangles;
}

/** Negative if the triangles face inwards. */
function volumeOf(soup) {
  let volume = 0;
  for (let at = 0; at < soup.length; at += 9) {
    const [a, b, c] = [0, 3, 6].map((corner) => new Vector3().fromArray(soup, at + corner));
    volume += a.dot(b.cross(c)) / 6;
  }
  return volume;
}

it('places nested nodes in the world', async () => {
  const soup = await solidsOf((cube, document) => {
    const parent = document.createNode().setScale([2, 2, 2]);
    return [parent.setRotation(turn([0, 1, 0], 90)).addChild(cube().setTranslation([0, 0, 5]))];
  });
  const { min, max } = new Box3().setFromArray(soup);
  expect([...min, ...max].map(Math.round)).toEqual([9, -1, -1, 11, 1, 1]);
});

it('keeps mirrored nodes facing outwards', async () => {
  const soup = await solidsOf((cube) => {
    const mirrored = () => cube().setScale([-2, 1, 1]);
    return [mirrored().addChild(cube()).addChild(mirrored())];
  });
  expect(volumeOf(soup)).toBeCloseTo(2 + 2 + 4);
});

it('leaves out what is not solid, with all below it that does not say otherwise', async () => {
  const soup = await solidsOf((cube) => {
    const [ghost, post] = [cube().setExtras({ solid: false }), cube().setExtras({ solid: true })];
    return [cube(), ghost.addChild(cube().addChild(post.setScale([1, 3, 1]))), cube().setExtras({ solid: 0 })];
  });
  expect(volumeOf(soup)).toBeCloseTo(1 + 3);
});

it('includes every copy of an instanced mesh', async () => {
  const soup = await solidsOf((cube, document) => {
    const copies = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    copies.setAttribute('SCALE', addAccessor(document, 'VEC3', [1, 1, 1, 2, 2, -2]));
    return [cube().setExtension('EXT_mesh_gpu_instancing', copies)];
  });
  expect(volumeOf(soup)).toBeCloseTo(1 + 8);
});

it('names a scene that is missing', async () => {
  await expect(readSolids(memoryFiles({}), 'room.glb')).rejects.toThrow('home/room.glb: There is no such file.');
});
