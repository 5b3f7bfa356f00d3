import { unwrap } from './atlas.ts';
import { bake, bakePicture, type MappedPiece } from './bake.ts';
import type { Painter } from './brush.ts';
import { openness } from './field.ts';
import { encodeTextures, type Ink } from './inks.ts';
import { bothSides, meshClay, type Clay } from './mesher.ts';
import type { Piece, Surface } from './piece.ts';
import type { Poses } from './pose.ts';
import type { Bone } from './rig.ts';
import { between, ramp, type V3 } from './vectors.ts';
import { writeGlb, writeLibrary } from './write-glb.ts';

export interface Species {
  name: string;
  bones: Bone[];
  legs: string[];
  poses: Poses;
  /** Other ways to pose the same body, by the name of each one's file. */
  libraries?: Record<string, Poses>;
  body: Clay & Omit<Piece, keyof Surface>;
  /** Horns, lids, feathers and whatever else is too thin or too free to be part of the body. */
  shells: Piece[];
  inks: Ink[];
  /** Ground, belly and accent, as they are in the texture. */
  paints: [string, string, string];
  eyes: { pieces: MappedPiece[]; inks: Ink[]; paint: Painter };
}

const PAINT_TEXELS = 2048;
const EYE_TEXELS = 512;
/** Creases go towards violet rather than grey, which would dirty the paint. */
const CREASE: V3 = [0.36, 0.26, 0.42];

export async function buildSpecies(species: Species): Promise<{ glb: Uint8Array; mask: Uint8Array }> {
  const { body, eyes } = species;
  const painted = await unwrap([{ ...body, ...(await meshClay(body)) }, ...species.shells], PAINT_TEXELS);
  const { colour, mask } = encodeTextures(bake(painted, PAINT_TEXELS), species.inks, species.paints);
  const solid = bothSides(body.field);
  const glb = await writeGlb({
    ...species,
    painted,
    paintPng: colour,
    eyes: eyes.pieces,
    eyesPng: encodeTextures(bakePicture(eyes.paint, EYE_TEXELS), eyes.inks, []).colour,
    shade: (p, normal) => between(CREASE, [1, 1, 1], ramp(openness(solid, p, normal), 0.15, 0.95)),
  });
  return { glb, mask };
}

export async function buildLibraries({ libraries = {}, ...species }: Species): Promise<Map<string, Uint8Array>> {
  const built = new Map<string, Uint8Array>();
  for (const [name, poses] of Object.entries(libraries)) built.set(name, await writeLibrary({ ...species, poses }));
  return built;
}
