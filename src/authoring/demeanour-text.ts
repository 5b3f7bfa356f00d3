// Changes a hand-written JSON text in place, so that its author's comments, layout and line ends stay.
import { createScanner, findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import type { Path } from '../contracts/problems.ts';

const WIDTH = 120;

const lineEndOf = (text: string): string => /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
const deeper = (indent: string): string => indent + (indent.includes('\t') ? '\t' : '  ');
const endOf = ({ offset, length }: Node): number => offset + length;
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);
const lineStart = (text: string, at: number): number =>
  Math.max(text.lastIndexOf('\n', at - 1), text.lastIndexOf('\r', at - 1)) + 1;
const indentAt = (text: string, at: number): string => /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';

function find(text: string, path: Path): Node | undefined {
  return findNodeAtLocation(parseTree(text, [], { allowTrailingComma: true }) as Node, [...path]);
}

/** Where the comma that follows a value is, past any comments, or −1. */
function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : -1;
}

/** JSON as a person would type it after `lead`: on that line if it fits, or else with a line to each key. */
function typed(value: unknown, lead: string, lineEnd: string): string {
  const inline = JSON.stringify(value, null, 1).replace(/\n */g, ' ');
  if (lead.length + inline.length < WIDTH || typeof value !== 'object' || value === null) return inline;
  const outer = indentAt(lead, lead.length);
  const lines = Object.entries(value as Record<string, unknown>).flatMap(([key, part]) => {
    const start = `${deeper(outer)}${JSON.stringify(key)}: `;
    return part === undefined ? [] : [lineEnd + start + typed(part, start, lineEnd)];
  });
  return `{${lines.join(',')}${lineEnd}${outer}}`;
}

/** Adds a value on a line of its own at the end of the list at `path`, or with `key` at the end of an object. */
export function append(text: string, path: Path, value: object, key?: string): string {
  const container = find(text, path) as Node;
  const last = container.children?.at(-1);
  const lineEnd = lineEndOf(text);
  const outer = indentAt(text, container.offset);
  const isBelow = last && lineStart(text, last.offset) > container.offset;
  const lead = (isBelow ? indentAt(text, last.offset) : deeper(outer)) + (key ? `${JSON.stringify(key)}: ` : '');
  const close = endOf(container) - 1;
  const line = lineEnd + lead + typed(value, lead, lineEnd) + lineEnd + outer;
  const added = splice(text, text.slice(0, close).trimEnd().length, close, line);
  return last && commaAfter(text, last) < 0 ? splice(added, endOf(last), endOf(last), ',') : added;
}

/** Gives a key of the object at `path` a value, unless `keep` is set and it has one. */
export function setKey(text: string, path: Path, key: string, value: object, { keep = false } = {}): string {
  const node = find(text, [...path, key]);
  if (!node) return append(text, path, value, key);
  const lead = text.slice(lineStart(text, node.offset), node.offset);
  return keep ? text : splice(text, node.offset, endOf(node), typed(value, lead, lineEndOf(text)));
}

/** Takes an item out of the list at `path`, with its comma, and its line if nothing else is on it. */
export function removeItem(text: string, path: Path, index: number): string {
  const items = find(text, path)?.children ?? [];
  const item = items[index];
  const own = commaAfter(text, item);
  let result = splice(own < 0 ? text : splice(text, own, own + 1), item.offset, endOf(item));
  const start = lineStart(result, item.offset);
  const blank = /^[ \t]*(\r\n|\r|\n)/.exec(result.slice(start));
  if (blank) result = splice(result, start, start + blank[0].length);
  if (own >= 0 || index === 0) return result;
  const before = commaAfter(text, items[index - 1]);
  return splice(result, before, before + 1);
}
