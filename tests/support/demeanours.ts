import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { loadSolver } from '../../src/authoring/demeanour-solve.ts';
import { openPupil } from '../../src/authoring/demeanour-teach.ts';

export const solver = await loadSolver();

export const exampleText = (name) => readFileSync(`examples/demeanour/${name}.json`, 'utf8');
export const pupilOf = (text) => openPupil(solver, new TextEncoder().encode(text), 'creature.json');
export const textOf = ({ bytes }) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/** A demeanour with its `solved` brought up to date. */
export const solved = (demeanour) => parse(textOf(pupilOf(JSON.stringify({ demeanour })))).demeanour;
