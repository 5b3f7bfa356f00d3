import { Loader, LoadingManager, Texture, type Material, type Mesh } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Model } from '../../formats/model/read-model.ts';
import { blamingFile, refusalFor, type Refuse } from '../../formats/model/refusal.ts';

/** Keeps fine paint crisp on a flank that turns away. */
const ANISOTROPY = 4;

export interface Materials {
  /** Gives a mesh its own copy of a material (−1 for the default), suited to the attributes of its geometry. */
  dress(mesh: Mesh, material: number): Material;
  /** Frees the textures. */
  dispose(): void;
}

/** The values are left exactly as they are stored: the texture's colour space says what they mean. */
export async function decodeImage(bytes: Uint8Array<ArrayBuffer>, place: string, refuse: Refuse): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }).catch(() =>
    refuse(place, 'The picture is damaged, or of a kind that browsers cannot show.', 'Save it again as a PNG.'),
  );
}

/** Builds the artist's materials with three's own loader, from bytes that have already been read. */
export async function loadMaterials({ surfaces, parts, file }: Model): Promise<Materials> {
  const refuse = refusalFor(file);
  const bitmaps: Promise<ImageBitmap>[] = [];
  const images = new (class extends Loader<Texture> {
    override load(url: string, onLoad: (texture: Texture) => void): void {
      const { bytes, name } = surfaces.images[Number(url)];
      const bitmap = decodeImage(bytes, `image "${name}"`, refuse);
      const deliver = (image?: ImageBitmap): void =>
        onLoad(Object.assign(new Texture(image), { needsUpdate: true, anisotropy: ANISOTROPY }));
      bitmaps.push(bitmap);
      // three's loader would swallow a failure, so it gets a blank and the failure is thrown below.
      bitmap.then(deliver, () => deliver());
    }
  })();
  const description = {
    ...surfaces,
    asset: { version: '2.0' },
    scenes: [{}],
    materials: [...surfaces.materials, {}],
    images: surfaces.images.map((_, index) => ({ uri: String(index) })),
  };

  const materials = new Map<number, Material>();
  return blamingFile(refuse, async () => {
    const loader = new GLTFLoader(new LoadingManager().addHandler(/./, images));
    const { parser } = await loader.parseAsync(JSON.stringify(description), '');
    for (const index of new Set(parts.map((part) => part.material)))
      materials.set(index, await parser.loadMaterial(index < 0 ? surfaces.materials.length : index));
    const decoded = await Promise.all(bitmaps);
    return {
      dress(mesh, index) {
        mesh.material = materials.get(index) ?? mesh.material;
        parser.assignFinalMaterial(mesh);
        return (mesh.material = (mesh.material as Material).clone());
      },
      dispose() {
        for (const material of materials.values())
          for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
        for (const bitmap of decoded) bitmap.close();
      },
    };
  });
}
