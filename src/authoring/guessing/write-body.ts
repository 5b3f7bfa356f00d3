import { applyEdits, findNodeAtLocation, modify, parse, parseTree } from 'jsonc-parser';
import type { BodyDraft } from './guess-frame.ts';

const LINE = 118;

/** Each key in the order that it is written, with the note that goes above it. */
const NOTES: Partial<Record<keyof BodyDraft, string>> = {
  model: 'All of this was worked out from the model. Correct whatever is wrong, and save.',
  library: '',
  boneMaps: "The library's bones that have other names in the body.",
  scale:
    "Metres for each of the model's units, the way that it faces (0 is +z, 90 is +x) and the point that it stands on.",
  facingDegrees: '',
  origin: '',
  hover: 'It flies or swims this many metres above the floor.',
  head: 'Where it looks from, where it carries things, and the room that it takes up, in metres.',
  eyes: '',
  mouth: '',
  reach: '',
  radius: '',
  length: '',
  attach: 'Loose bones, each with the bone that it is to hang from.',
  parts: 'What stand-ins move.',
  legs: 'The upper bone, the lower bone and the foot of each.',
  chains: '',
  motions: 'Each is "made", a clip, or one frame of a clip. An action of its own name takes the place of a stand-in.',
  mannerisms: 'Clips that it plays when it has nothing better to do.',
  gaits: '',
  turn: '',
  topSpeed: '',
  gaze: '',
  additive: '',
};

/** What a mind of the Alebrije's kind does with its mannerisms. */
const MANNERISM_SKILL = {
  pre: ['!afraid', '!skill.rest', '!skill.sleep'],
  effects: { content: 0.7 },
  commits: 3.5,
  lasts: [3.5, 4.5],
  rests: [20, 45],
  do: { mannerism: {} },
};

/** A `creature.json` with another body. The mind keeps its text and its comments. */
export function withBody(text: string, body: BodyDraft): string {
  const lines = Object.entries(NOTES).flatMap(([key, note]) => {
    const value = body[key as keyof BodyDraft];
    if (value === undefined) return [];
    return `${note && `    // ${note}\n`}    "${key}": ${print(value, '    ', key.length + 4)}`;
  });
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const old = tree && findNodeAtLocation(tree, ['body']);
  if (!old) throw new Error('A creature that has been loaded has a body.');
  const rebodied = `${text.slice(0, old.offset)}{\n${lines.join(',\n')}\n  }${text.slice(old.offset + old.length)}`;

  const { skills = {}, perceptions = {} } = parse(text) as Partial<Record<string, object>>;
  const canIdle =
    ['content', 'afraid'].every((name) => name in perceptions) && ['rest', 'sleep'].every((name) => name in skills);
  return canIdle && !('mannerism' in skills) && body.mannerisms?.length
    ? withValue(rebodied, ['skills', 'mannerism'], MANNERISM_SKILL)
    : rebodied;
}

/** Sets one value of a hand-written file, and leaves the rest of its text alone. */
export function withValue(text: string, path: (string | number)[], value: unknown): string {
  return applyEdits(text, modify(text, path, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
}

/** On one line where that fits, and else an entry of an object to a line, or as many of a list's as fit. */
function print(value: unknown, indent: string, used: number): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const entries = Object.entries(value as Record<string, unknown>)
    .filter(([, own]) => own !== undefined)
    .map(([key, own]) =>
      isList ? print(own, inner, 0) : `${JSON.stringify(key)}: ${print(own, inner, key.length + 4)}`,
    );
  const line =
    isList || entries.length === 0
      ? `${isList ? '[' : '{'}${entries.join(', ')}${isList ? ']' : '}'}`
      : `{ ${entries.join(', ')} }`;
  if (indent.length + used + line.length <= LINE && !line.includes('\n')) return line;
  const rows: string[] = [];
  for (const entry of entries) {
    const joined = `${rows.at(-1)}, ${entry}`;
    if (isList && rows.length > 0 && inner.length + joined.length < LINE) rows[rows.length - 1] = joined;
    else rows.push(entry);
  }
  return `${isList ? '[' : '{'}\n${rows.map((row) => inner + row).join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
