import { z } from 'zod';
import { ContentError } from '../src/contracts/problems.ts';
import { bodySchema } from '../src/expression/body-schema.ts';
import { readJson, speciesFolder } from '../src/formats/installation.ts';
import { readAs } from '../src/formats/json-file.ts';
import { loadBody } from '../src/formats/load-body.ts';
import { fetchedFiles } from '../src/link/fetched-files.ts';
import { drawSheet } from './contact-sheet/sheet.ts';

export type Sheet = { png: string } | { problem: string };

/** The picture is a data URL. Only the body is read, so a creature's mind need not be finished. */
export async function contactSheet({ species, library }: { species: string; library?: string }): Promise<Sheet> {
  const files = fetchedFiles(`${location.origin}/`);
  const folder = speciesFolder(species);
  try {
    const { body } = readAs(await readJson(files, `${folder}/creature.json`), z.looseObject({ body: bodySchema }));
    const title = species.replace(/^./, (letter) => letter.toUpperCase()) + (library ? `, ${library}` : '');
    const canvas = await drawSheet(title, {
      paint: body.paint,
      ...(await loadBody(files, folder, { ...body, library: library ?? body.library })),
    });
    return { png: canvas.toDataURL() };
  } catch (error) {
    if (error instanceof ContentError) return { problem: error.message };
    throw error;
  }
}
