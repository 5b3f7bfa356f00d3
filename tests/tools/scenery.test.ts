import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { NodeIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { parse } from 'jsonc-parser';
import { Box3, BufferGeometry, DoubleSide, Matrix4, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { describe, expect, it, onTestFinished } from 'vitest';

const CLEARANCE = 0.4;
const STEP = 0.15;
const bytesOf = (name, folder = 'assets/scenes') => new Uint8Array(readFileSync(join(folder, `${name}.glb`)));
const isSolid = (node) => !node || (node.getExtras().solid ?? isSolid(node.getParentNode()));

async function open(name) {
  const document = await new NodeIO().registerExtensions([KHRMaterialsUnlit]).readBinary(bytesOf(name));
  const nodes = document.getRoot().listNodes();
  const corners = nodes.filter(isSolid).flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
      const positions = primitive.getAttribute('POSITION').getArray();
      const placement = new Matrix4().fromArray(node.getWorldMatrix());
      return Array.from(primitive.getIndices().getArray(), (i) =>
        new Vector3().fromArray(positions, 3 * i).applyMatrix4(placement),
      );
    }),
  );
  const bvh = new MeshBVH(new BufferGeometry().setFromPoints(corners));
  const distance = (from, direction) =>
    bvh.raycastFirst(new Ray(new Vector3(...from), new Vector3(...direction).normalize()), DoubleSide)?.distance ??
    Infinity;
  return {
    scene: parse(readFileSync(`assets/scenes/${name}.json`, 'utf8')),
    nodes,
    corners,
    distance,
    groundAt: (x, z) => 5 - distance([x, 5, z], [0, -1, 0]),
    roomAround: (point) => bvh.closestPointToPoint(new Vector3(...point)).distance,
    sees: (from, to) => {
      const offset = new Vector3(...to).sub(new Vector3(...from));
      return distance(from, offset.toArray()) > offset.length();
    },
  };
}

describe.each(['garden', 'lab'])('%s.glb', (name) => {
  it('passes the Khronos validator with no error or warning', async () => {
    const { issues } = await validateBytes(bytesOf(name));
    expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
  });

  it('is byte for byte what the tool builds', { timeout: 600_000 }, async () => {
    const folder = mkdtempSync(join(tmpdir(), 'animus-scenery-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    await promisify(execFile)(process.execPath, ['--import', 'tsx', 'tools/build-scenery.ts', '--out', folder, name]);
    const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
    expect(digest(bytesOf(name, folder)), 'run: npx tsx tools/build-scenery.ts').toBe(digest(bytesOf(name)));
  });

  it('has floor under the visitor and every creature, and room around them', async () => {
    const { scene, groundAt, roomAround } = await open(name);
    for (const { position } of [scene.visitor, ...scene.creatures]) {
      const [x, y, z] = position;
      expect(groundAt(x, z)).toBeCloseTo(y, 2);
      expect(roomAround([x, y + 0.7, z])).toBeGreaterThan(0.65);
    }
  });
});

describe('the lab', () => {
  it('is a floor 12 m square with one wall, 2.5 m high along z = 2 from x = −5 to −1', async () => {
    const { corners, distance } = await open('lab');
    const bounds = (points) => {
      const { min, max } = new Box3().setFromPoints(points);
      return [...min, ...max].map((metres) => Number(metres.toFixed(2)));
    };
    expect(bounds(corners.filter(({ y }) => y <= 0))).toEqual([-6, -0.2, -6, 6, 0, 6]);
    expect(bounds(corners.filter(({ y }) => y > 0))).toEqual([-5, 2.5, 1.95, -1, 2.5, 2.05]);
    expect(distance([-3, 0.01, 0], [0, 0, 1])).toBeCloseTo(1.95, 2);
  });
});

describe('the garden', () => {
  const CELL = 0.2;

  /** The cells of floor that a body can walk to from the visitor's start. */
  function reachable({ scene, groundAt, roomAround }) {
    const [startX, , startZ] = scene.visitor.position;
    const found = new Map();
    const open = [[0, 0, 0]];
    for (const [column, row, fromHeight] of open) {
      const [x, z] = [startX + column * CELL, startZ + row * CELL];
      const y = groundAt(x, z);
      if (found.has(`${column} ${row}`) || Math.abs(y - fromHeight) > STEP) continue;
      if (roomAround([x, y + STEP + CLEARANCE, z]) < CLEARANCE) continue;
      found.set(`${column} ${row}`, [x, y, z]);
      open.push([column + 1, row, y], [column - 1, row, y], [column, row + 1, y], [column, row - 1, y]);
    }
    return [...found.values()];
  }

  it('is at most 1.3 MB gzipped, with few solid triangles', async () => {
    expect(gzipSync(bytesOf('garden')).length).toBeLessThanOrEqual(1_300_000);
    expect((await open('garden')).corners.length / 3).toBeLessThan(3000);
  });

  it('is closed in on every side', async () => {
    const { distance } = await open('garden');
    for (let degrees = 0; degrees < 360; degrees++) {
      const angle = (degrees * Math.PI) / 180;
      expect(distance([0, 2.4, 0], [Math.sin(angle), 0, Math.cos(angle)]), `at ${degrees}°`).toBeLessThan(8.6);
    }
  });

  it('has a wide floor on two levels a step apart, with a place to hide from the middle', async () => {
    const garden = await open('garden');
    const cells = reachable(garden);
    expect(cells.length * CELL * CELL, 'square metres').toBeGreaterThan(90);
    expect(new Set(cells.map(([, y]) => Math.round(100 * y) + 0))).toEqual(new Set([0, 14]));
    const hidden = cells.filter(([x, y, z]) => !garden.sees([0, 0.9, 2], [x, y + 1.9, z]));
    expect(hidden.length * CELL * CELL, 'square metres out of sight').toBeGreaterThan(3);
  });

  it('has every thing in the open air, in sight of floor that a creature can reach', async () => {
    const garden = await open('garden');
    const cells = reachable(garden);
    for (const { id, position } of garden.scene.things) {
      const near = cells.filter(([x, , z]) => Math.hypot(x - position[0], z - position[2]) < 1);
      expect(garden.roomAround(position), id).toBeGreaterThan(0.05);
      expect(
        near.some(([x, y, z]) => garden.sees([x, y + 0.8, z], position)),
        id,
      ).toBe(true);
    }
  });

  it('keeps what can be moved as nodes of their own, beside the things that name them', async () => {
    const { nodes, scene } = await open('garden');
    const withMesh = new Map(nodes.filter((node) => node.getMesh()).map((node) => [node.getName(), node]));
    expect([...withMesh.keys()]).toEqual(expect.arrayContaining(['orange', 'lime', 'pomegranate', 'guava', 'mango']));
    for (const name of ['bowl', 'bell', 'ball']) {
      const { position } = scene.things.find(({ id }) => id === name);
      const origin = new Vector3(...withMesh.get(name).getWorldTranslation());
      expect(origin.distanceTo(new Vector3(...position)), name).toBeLessThan(0.4);
    }
  });
});
