import { formatProblem } from '../../src/contracts/problems.ts';
import { importCave } from '../../src/formats/import-cave.ts';
import { laidOver, NO_FILES } from '../../src/formats/laid-files.ts';

export const CORNERS = ['lowerLeft', 'lowerRight', 'upperLeft'];

export const bytesOf = (content) =>
  content instanceof Uint8Array
    ? content
    : new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content, null, 1));

/** Imports the first of some files, given by name as bytes, text or a value for JSON. */
export async function imported(contents, options) {
  const laid = new Map(Object.entries(contents).map(([name, content]) => [name, bytesOf(content)]));
  return told(await importCave(laidOver(NO_FILES, laid), Object.keys(contents)[0], options));
}

/** The text as a script would read it, the CAVE as the host would, and the warnings as a person would. */
export const told = ({ text, cave, warnings }) => ({
  printed: JSON.parse(text),
  cave,
  said: warnings.map(formatProblem).join('\n'),
});

/** Metres, on any axis of any corner. */
export const furthestCorner = (wall, expected) =>
  Math.max(...CORNERS.flatMap((corner) => expected[corner].map((value, i) => Math.abs(value - wall[corner][i]))));
