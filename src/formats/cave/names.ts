import { name } from '../../contracts/schema-parts.ts';

/** `wanted`, or else the first of `wanted-2`, `wanted-3`, … that is free. It is added to `taken`. */
export function takeName(wanted: string, taken: Set<string>): string {
  let free = wanted;
  for (let count = 2; taken.has(free); count++) free = `${wanted}-${count}`;
  taken.add(free);
  return free;
}

/** A window's name goes into addresses and kiosk commands, so it is plainer than a wall's may be. */
export function windowNameFor(label: string): string {
  if (name.safeParse(label).success) return label;
  const plain = [...(label.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).join('-')].slice(0, 48).join('');
  return name.safeParse(plain).success ? plain : ['window', plain].filter(Boolean).join('-');
}
