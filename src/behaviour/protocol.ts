// The strings that a story engine and a simulation exchange (Szilas 2007), apart from whatever carries them.
import type { Command } from '../contracts/commands.ts';
import { MAX_ID_LENGTH, MAX_PRIORITY } from '../contracts/commands.ts';

/** `explain` asks for the reason of each later failure. `id` is null for a line too garbled to have one. */
export type Reading = Command | { type: 'explain' } | { type: 'malformed'; id: string | null; reason: string };

/** It spells out the colons, which a reply would have to escape. */
const USAGE = 'Write #launch, an id, a behaviour and its arguments, with two colons between each.';

/** Splits on `::`. `\:` is a colon and `\\` a backslash, and any other backslash is itself. */
export function splitFields(line: string): string[] {
  const fields = [''];
  for (const [token] of line.matchAll(/::|\\[:\\]|[^:\\]+|[:\\]/g)) {
    if (token === '::') fields.push('');
    else fields[fields.length - 1] += /^\\./.test(token) ? token[1] : token;
  }
  return fields;
}

export function joinFields(fields: readonly string[]): string {
  return fields.map((field) => field.replace(/\p{Cc}/gu, ' ').replace(/\\|^:|:(?=:|$)/g, '\\$&')).join('::');
}

/** What a person types at a console may leave out the command and the id. */
export function completeLine(typed: string, id: string): string {
  return typed.trimStart().startsWith('#') ? typed : `#launch::${id}::${typed}`;
}

export function readLine(line: string): Reading {
  const [command, tag = '', name = '', ...args] = splitFields(line).map((field) => field.trim());
  const verb = command.toLowerCase();
  const malformed = (id: string | null, reason: string): Reading => ({ type: 'malformed', id, reason });
  if (verb === '#explain') return { type: 'explain' };
  if (verb !== '#launch' && verb !== '#cancel')
    return malformed(null, 'That is not a command. Begin with #launch, #cancel or #explain.');

  const [id, ...after] = tag.split('@').map((part) => part.trim());
  if (id === '' || id.length > MAX_ID_LENGTH || /\p{Cc}/u.test(id))
    return malformed(null, `Give the run an id of 1 to ${MAX_ID_LENGTH} characters. ${USAGE}`);
  if (verb === '#cancel') return { type: 'cancel', id };
  const priority = after.length > 0 ? after.join('@') : '0';
  if (!/^[+-]?\d+(\.\d+)?$/.test(priority) || Math.abs(Number(priority)) > MAX_PRIORITY)
    return malformed(id, `The priority after "@" must be a number, as in ${id}@5.`);
  if (name === '') return malformed(id, `No behaviour is named. ${USAGE}`);
  return { type: 'launch', id, priority: Number(priority), name, args };
}
