import { WebIO } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, it } from 'vitest';
import { ContentError } from '../../../src/contracts/problems.ts';
import { BONE_FLOATS } from '../../../src/contracts/skeleton.ts';
import { MODEL_LIMITS } from '../../../src/formats/model/limits.ts';
import { readModel } from '../../../src/formats/model/read-model.ts';
import { sized } from '../../support/sizes.ts';
import { compareVertices } from '../../support/three-oracle.ts';
import { addAccessor, addClip, buildToy, memoryFiles, nodeNamed, toGlb } from '../../support/toy-model.ts';

const text = (value) => new TextEncoder().encode(typeof value === 'string' ? value : JSON.stringify(value));
const read = (bytes) => readModel(memoryFiles({ 'toy.glb': bytes }), 'toy.glb');
const smallToy = () => buildToy({ segments: 4, texture: Uint8Array.of(1, 2, 3) });

async function readToy(edit = undefined) {
  const document = smallToy();
  edit?.(document);
  return read(await toGlb(document));
}

/** The toy as `pets/toy.gltf` with its files beside it, after an edit to its JSON. */
async function separateToy(edit = undefined) {
  const { json, resources } = await new WebIO().writeJSON(smallToy(), { basename: 'toy' });
  const contents = Object.fromEntries(Object.entries(resources).map(([name, bytes]) => [`pets/${name}`, bytes]));
  edit?.(json, contents);
  const files = memoryFiles({ ...contents, 'pets/toy.gltf': text(json) });
  return { files, json, load: () => readModel(files, 'pets/toy.gltf') };
}

async function problemOf(reading) {
  const error = await reading.then(
    () => 'no problem',
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(ContentError);
  expect(error.problems[0].fix).toMatch(/\.$/);
  return error.message;
}

describe('a model', () => {
  it('is one hierarchy, parents first, under the names that the artist typed', async () => {
    const { skeleton, parts, clipNames } = await readToy();
    const { names, parents, joints, morphs } = skeleton;
    expect(parents.every((parent, bone) => parent < bone)).toBe(true);
    expect(names[parents[names.indexOf('Tip')]]).toBe('Tail.001');
    expect(joints.map((joint) => names[joint])).toEqual(['Hips', 'Head', 'Tail.001', 'Tip']);
    expect(morphs.map(({ name, bone }) => `${names[bone]} ${name}`)).toEqual(['Body Hump', 'Body Snout']);
    expect(parts.map(({ bone, material }) => `${names[bone]} ${material}`).join()).toBe(
      'Horn.L 1,Horn.R 1,Foot 1,Body 0,Rear 0',
    );
    expect(clipNames[0]).toBe('Armature|Sway');
  });

  it('keeps the strongest four of eight weights, and says so', async () => {
    const { parts, jointPalette, skeleton, warnings } = await readToy((document) => {
      const [primitive] = nodeNamed(document, 'Body').getMesh().listPrimitives();
      const count = primitive.getAttribute('POSITION').getCount();
      const each = (Values, ...four) => addAccessor(document, 'VEC4', Values.from(Array(count).fill(four).flat()));
      primitive
        .setAttribute('JOINTS_0', each(Uint8Array, 0, 0, 0, 0))
        .setAttribute('JOINTS_1', each(Uint8Array, 1, 0, 0, 0));
      primitive.setAttribute('WEIGHTS_0', each(Float32Array, 0.1, 0.1, 0.1, 0.1));
      primitive.setAttribute('WEIGHTS_1', each(Float32Array, 0.5, 0.1, 0, 0));
    });
    const { joints, weights } = parts.find(({ bone }) => skeleton.names[bone] === 'Body');
    expect([skeleton.names[jointPalette.bones[joints[0]]], weights[0]]).toEqual(['Head', 0.625]);
    expect(warnings.map(({ fix }) => fix).join()).toContain('Limit Total');
  });

  it("puts its vertices within 1 mm a metre of three's through linear, step and spline clips", async () => {
    const files = memoryFiles({ 'toy.glb': await toGlb(buildToy({ segments: 8 })) });
    const errors = await compareVertices(files, 'toy.glb', sized(20, 300));
    expect(Object.keys(errors)).toHaveLength(7);
    for (const [clip, error] of Object.entries(errors)) expect(error, clip).toBeLessThan(1);
  });

  it('is the same from a .glb, a .gltf with outside files, one with data inside it, and Meshopt', async () => {
    const shapeOf = ({ skeleton, poseSets, parts }) => [skeleton, poseSets, parts.map((part) => part.positions)];
    const packed = await readToy();
    const separate = await (await separateToy()).load();
    expect(shapeOf(separate)).toEqual(shapeOf(packed));
    expect([...separate.surfaces.images[0].bytes]).toEqual([1, 2, 3]);

    const embedded = await separateToy(({ buffers: [buffer] }, contents) => {
      buffer.uri = `data:application/octet-stream;base64,${Buffer.from(contents[`pets/${buffer.uri}`]).toString('base64')}`;
    });
    expect(shapeOf(await embedded.load())).toEqual(shapeOf(packed));

    await MeshoptEncoder.ready;
    const document = smallToy();
    document.createExtension(EXTMeshoptCompression).setRequired(true);
    const io = new WebIO().registerExtensions([EXTMeshoptCompression]);
    const compressed = await io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder }).writeBinary(document);
    expect(shapeOf(await read(compressed))).toEqual(shapeOf(packed));
    const renamed = Buffer.from(compressed).toString('latin1').replaceAll('EXT_meshopt', 'KHR_meshopt');
    expect(shapeOf(await read(Buffer.from(renamed, 'latin1')))).toEqual(shapeOf(packed));
  });
});

describe('a material', () => {
  it('whose texture is missing keeps its colour, with a warning that names the file', async () => {
    const { surfaces, warnings } = await (await separateToy((json) => (json.images[0].uri = 'my%20coat.png'))).load();
    expect(surfaces.materials[0].pbrMetallicRoughness).toEqual({ metallicFactor: 0, roughnessFactor: 0.6 });
    expect(warnings).toMatchObject([{ warning: true, message: 'It needs home/pets/my coat.png, which is missing.' }]);
  });

  it('given by specular colour and glossiness keeps its texture and is not metal', async () => {
    const name = 'KHR_materials_pbrSpecularGlossiness';
    const { load } = await separateToy((json) => {
      const old = { diffuseTexture: { index: 0 }, specularFactor: [0.04, 0, 0], glossinessFactor: 0.25 };
      Object.assign(json, { extensionsUsed: [name], extensionsRequired: [name] });
      json.materials[0] = { extensions: { [name]: old } };
    });
    expect((await load()).surfaces.materials[0]).toEqual({
      pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0, roughnessFactor: 0.75 },
      extensions: { KHR_materials_specular: { specularColorFactor: [1, 0, 0] } },
    });
  });
});

describe('clips', () => {
  const lift = (times, ...heights) => ['Head', 'translation', times, heights.map((y) => [0, y, 0])];
  const withClips = (...clips) => readToy((document) => clips.forEach((clip) => addClip(document, ...clip)));
  const heightsOf = ({ skeleton, poseSets }, name) => {
    const { weights, poses } = poseSets.find((set) => set.name === name);
    return weights.map((weight, i) => [weight, poses[i][skeleton.names.indexOf('Head') * BONE_FLOATS + 1]]);
  };

  it('of one frame join a set at the weight in their names, whatever their prefix or the time of the key', async () => {
    const model = await withClips(
      ['Gaze@1', lift([0], 3)],
      ['Armature|Gaze@0.5', lift([1 / 24], 2)],
      ['Gaze@-40', lift([0, 1], 1, 1)],
      ['Sit', lift([2], 4)],
    );
    expect(heightsOf(model, 'Gaze').join(' ')).toBe('-40,1 0.5,2 1,3');
    expect(heightsOf(model, 'Sit')).toEqual([[0, 4]]);
  });

  it('that are longer run in seconds from their first key', async () => {
    expect(heightsOf(await withClips(['Nod', lift([2, 2.5, 4], 1, 2, 3)]), 'Nod').join(' ')).toBe('0,1 0.5,2 2,3');
  });

  it('leave at rest what they do not key', async () => {
    const { skeleton, poseSets } = await withClips(['Sit', lift([0], 4)]);
    const expected = skeleton.rest.slice();
    expected.set([0, 4, 0], skeleton.names.indexOf('Head') * BONE_FLOATS);
    expect(poseSets.find((set) => set.name === 'Sit').poses).toEqual([expected]);
  });

  it('may be doubled, but two different poses cannot share a weight', async () => {
    const doubled = await withClips(['Gaze@1', lift([0], 3)], ['Armature|Gaze@1', lift([1], 3)]);
    expect(heightsOf(doubled, 'Gaze')).toEqual([[1, 3]]);
    expect(await problemOf(withClips(['Gaze@1', lift([0], 3)], ['Armature|Gaze@1.0', lift([0], 2)]))).toContain(
      '"Gaze@1" and "Armature|Gaze@1.0" differ, but both are the pose of "Gaze" at 1. Rename',
    );
  });

  it('keep their prefix when it is all that tells two animations apart', async () => {
    const model = await withClips(['Rig|Nod', lift([0, 1], 1, 3)], ['Nod', lift([0, 1], 1, 2)]);
    expect([heightsOf(model, 'Nod')[1], heightsOf(model, 'Rig|Nod')[1]].join(' ')).toBe('1,2 1,3');
  });

  it.for(['Gaze@0,5', 'Gaze @ .5', 'Gaze@0.5_Armature', 'Gaze@0.5.001', 'Rig|Rig|Gaze@0.5_Rig.001'])(
    'take %s for the pose at 0.5',
    async (name) => {
      expect(heightsOf(await withClips(['Gaze@1', lift([0], 3)], [name, lift([0], 2)]), 'Gaze').join(' ')).toBe(
        '0.5,2 1,3',
      );
    },
  );

  it("lose the ending that Blender's importer gave them all", async () => {
    expect(heightsOf(await withClips(['Gaze@1_Rig', lift([0], 3)], ['Sit_Rig', lift([0], 2)]), 'Sit')).toEqual([
      [0, 2],
    ]);
    expect(heightsOf(await withClips(['Sit_Down', lift([0], 2)]), 'Sit_Down')).toEqual([[0, 2]]);
  });

  it("leave out Blender's numbered copy of a pose, with a warning if it differs", async () => {
    const model = await withClips(['Gaze@1.001', lift([0], 2)], ['Gaze@1', lift([0], 3)], ['Gaze@2.001', lift([0], 4)]);
    expect(heightsOf(model, 'Gaze').join(' ')).toBe('1,3 2.001,4');
    expect(model.warnings).toMatchObject([{ at: { path: 'clip "Gaze@1.001"' } }]);
  });

  it.for([
    ['Grin', 'Grin'],
    ['Grin', 'Grin.001'],
    ['Rig|Grin@1', 'Key|Grin@1'],
    ['Grin@1.001', 'Grin@1'],
  ])('join the bones of %s and the shape keys of %s', async ([bones, keys]) => {
    const { poseSets, skeleton, warnings } = await withClips(
      [bones, lift([0], 2)],
      [keys, ['Body', 'weights', [0], [1, 0]]],
    );
    const [{ name, poses }, ...others] = poseSets.filter((set) => set.name.includes('Grin'));
    expect([name, poses.length, others, warnings]).toEqual(['Grin', 1, [], []]);
    expect([poses[0][skeleton.names.indexOf('Head') * BONE_FLOATS + 1], poses[0].at(-2)]).toEqual([2, 1]);
  });

  it('join what one action does to two objects, and number two that only share a name', async () => {
    const swell = ['Foot', 'scale', [0, 2], [[1, 1, 1], [2, 2, 2]]]; // prettier-ignore
    const model = await withClips(['Nod', lift([0, 1], 1, 2)], ['Nod', swell], ['Nod', lift([0, 1], 1, 3)]);
    expect([heightsOf(model, 'Nod').join(' '), heightsOf(model, 'Nod.001').join(' ')]).toEqual([
      '0,1 1,2 2,2',
      '0,1 1,3',
    ]);
    expect(model.warnings).toHaveLength(1);
  });

  it('are poses although baking made their keys waver', async () => {
    expect(heightsOf(await withClips(['Gaze@1', lift([0, 1, 2], 1, 1.00002, 1)]), 'Gaze')).toEqual([[1, 1]]);
  });

  it('are refused when one pose of a set has a stray key', async () => {
    expect(await problemOf(withClips(['Gaze@0', lift([0], 1)], ['Gaze@1', lift([0, 1], 2, 3)]))).toContain(
      '(clip "Gaze@1"): It is named as a pose of "Gaze", but it moves.',
    );
  });
});

describe('a bad file', () => {
  it('that is missing, empty or not glTF is named as such', async () => {
    expect(await problemOf(read(null))).toContain('home/toy.glb: There is no such file.');
    expect(await problemOf(read(new Uint8Array()))).toContain('The file is empty.');
    for (const contents of ['BLENDER-v304', '<html>', '[]', '{"name": "x"}'])
      expect(await problemOf(read(text(contents)))).toContain('This is not a glTF file.');
    expect(await problemOf(read(text({ asset: { version: '1.0' } })))).toContain('It is glTF 1.0');
    expect(await problemOf(read(text('{"asset": {"ver')))).toContain('cut short or damaged');
  });

  it('that is cut at any length says where it ends and what its header promised', async () => {
    const whole = await toGlb(smallToy());
    const cut = fc.asyncProperty(fc.integer({ min: 1, max: whole.length - 1 }), async (length) => {
      const problem = await problemOf(read(whole.subarray(0, length)));
      expect(problem).toContain(`home/toy.glb (byte ${length}): The file is cut short: it ends at byte ${length}`);
      if (length >= 12) expect(problem).toContain(`promises ${whole.length} bytes`);
    });
    await fc.assert(cut, { seed: 1, numRuns: sized(200, 5000), examples: [[3], [11], [12], [20]] });
  });

  it('with any value of its JSON spoilt is refused, or gives a model that is safe to draw', async () => {
    const pathsIn = (value) =>
      Object.entries(value).flatMap(([key, inner]) => [
        [key],
        ...(typeof inner === 'object' ? pathsIn(inner).map((path) => [key, ...path]) : []),
      ]);
    const paths = pathsIn((await separateToy()).json);
    const junk = fc.constantFrom(undefined, null, -1, 0, 1, 2.5, 7, 1e9, 1e300, 'x', [], {});
    const spoil = fc.asyncProperty(fc.constantFrom(...paths), junk, async (path, value) => {
      const { load } = await separateToy((json) => {
        path.slice(0, -1).reduce((part, key) => part[key], json)[path.at(-1)] = value;
      });
      const model = await load().catch((error) => void expect(error).toBeInstanceOf(ContentError));
      if (!model) return;
      const poses = [model.skeleton.rest, ...model.poseSets.flatMap((set) => set.poses)];
      expect(poses.every((pose) => pose.every(Number.isFinite))).toBe(true);
      expect(model.jointPalette.bones.every((bone) => bone in model.skeleton.names)).toBe(true);
      for (const { triangles, positions, joints } of model.parts) {
        expect(Math.max(...triangles)).toBeLessThan(positions.length / 3);
        expect(Math.max(...joints)).toBeLessThan(model.jointPalette.bones.length);
      }
    });
    await fc.assert(spoil, { seed: 2, numRuns: sized(150, 5000) });
  });

  it('with an outside file that is missing or cut short names that file', async () => {
    const missing = await separateToy((json) => (json.buffers[0].uri = 'my%20toy.bin'));
    expect(await problemOf(missing.load())).toContain('(buffers[0]): It needs home/pets/my toy.bin, which is missing.');
    const short = await separateToy((_, contents) => (contents['pets/toy.bin'] = new Uint8Array(40)));
    expect(await problemOf(short.load())).toMatch(/"toy.bin" is cut short: it ends at byte 40, but .* promises \d+/);
  });

  it.for([
    '../toy.bin',
    'a/../../toy.bin',
    '%2e%2e/toy.bin',
    '%252e%252e/toy.bin',
    '..\\toy.bin',
    '/toy.bin',
    'C:\\toy.bin',
    'file:///toy.bin',
    '//example.invalid/toy.bin',
    'https://example.invalid/toy.bin',
  ])('cannot reach %s', async (uri) => {
    const { load, files } = await separateToy((json) => (json.buffers[0].uri = uri));
    expect(await problemOf(load())).toContain('which is outside its folder');
    expect(files.asked).toEqual(['pets/toy.gltf']);
  });

  it('with a NaN says which object or clip holds it', async () => {
    const inMesh = readToy((document) => {
      nodeNamed(document, 'Rear').getMesh().listPrimitives()[0].getAttribute('POSITION').getArray()[4] = NaN;
    });
    expect(await problemOf(inMesh)).toContain('(object "Rear"): One of its vertex positions is not a number');
    const inClip = readToy((document) => addClip(document, 'Sit', ['Hips', 'scale', [0], [[1, NaN, 1]]]));
    expect(await problemOf(inClip)).toContain('(clip "Sit", object "Hips"): One of its scale keys is not a number');
  });

  it('that needs an unknown extension is refused, though one that is optional does no harm', async () => {
    const using = (name, required) =>
      separateToy((json) =>
        Object.assign(json, { extensionsUsed: [name], extensionsRequired: required ? [name] : [] }),
      );
    expect(await problemOf((await using('ACME_fur', true)).load())).toContain('extension ACME_fur');
    expect((await (await using('ACME_fur', false)).load()).parts).toHaveLength(5);
  });

  it('whose bones form a loop is refused', async () => {
    const loop = { asset: { version: '2.0' }, nodes: [{ children: [1] }, { children: [0] }] };
    expect(await problemOf(read(text(loop)))).toContain('do not form a tree');
  });

  it('past a limit is refused before its data is read', async () => {
    const edits = {
      'and the limit is 2,048': (json) => json.nodes.push(...Array(MODEL_LIMITS.bones).fill({})),
      'and the limit is 500,000': (json) => (json.accessors[json.meshes[0].primitives[0].indices].count = 3e6),
      'bytes once unpacked': (json) => json.accessors.push({ type: 'MAT4', componentType: 5126, count: 1e9 }),
    };
    for (const [message, edit] of Object.entries(edits)) {
      const { load, files } = await separateToy(edit);
      expect(await problemOf(load())).toContain(message);
      expect(files.asked).toEqual(['pets/toy.gltf']);
    }
  });

  it('whose clips would make too many poses is refused', async () => {
    const times = Float32Array.from({ length: MODEL_LIMITS.poses + 1 }, (_, key) => key / 30);
    const places = new Float32Array(3 * times.length).map((_, i) => i % 2);
    const endless = readToy((document) => addClip(document, 'Endless', ['Hips', 'translation', times, places]));
    expect(await problemOf(endless)).toContain('(clip "Endless"): The clips have more than 100,000 frames');
  });

  it('counts its outside files against the limit on bytes', async () => {
    const { load } = await separateToy(
      (_, contents) => (contents['pets/toy.bin'] = new Uint8Array(MODEL_LIMITS.bytes)),
    );
    expect(await problemOf(load())).toContain('bytes, and the limit is 64,000,000');
  });
});
