/** A name's words in lower case, without its numbers: `b_LeftFoot01.L` gives b, left, foot, l. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+/gu) ?? []).map((word) => word.toLowerCase());
}

/** Whether one of a name's words is among those of `pattern`, which are parted by `|`, or is one of them with -ing. */
export function says(name: string, pattern: string): boolean {
  const wanted = pattern.split('|');
  return wordsOf(name).some((word) => wanted.includes(word) || wanted.includes(word.replace(/ing$/, '')));
}

/** 1 for a name that says left, −1 for right, and 0 for neither. */
export function sideOf(name: string): number {
  return Number(says(name, 'l|left|lf')) - Number(says(name, 'r|right|rt'));
}
