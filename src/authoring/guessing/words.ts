export const FACE =
  'ear|eye|eyelid|lid|brow|horn|antler|jaw|mouth|nose|snout|beak|tongue|teeth|face|forehead|temple|cheek|lip|chin';

/** A name's words in lower case, without its numbers: `b_LeftFoot01.L` gives b, left, foot, l. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+/gu) ?? []).map((word) => word.toLowerCase());
}

/** Whether one of a name's words is among those of `pattern`, which are parted by `|`, or is one of them with -ing. */
export function says(name: string, pattern: string): boolean {
  const wanted = pattern.split('|');
  return wordsOf(name).some((word) => wanted.includes(word) || wanted.includes(word.replace(/ing$/, '')));
}

/** 1 for a name that says left, −1 for right, and 0 for neither. The last word counts: `r_toe.L` is a rear left toe. */
export function sideOf(name: string): number {
  const word = wordsOf(name).findLast((each) => /^(l|left|lf|r|right|rt)$/.test(each));
  return word === undefined ? 0 : word.startsWith('l') ? 1 : -1;
}

/** Whether an action has a motion's name, in any case and spacing: `play_bow` is `PlayBow`. */
export const isCalled = (action: string, motion: string): boolean =>
  action.replace(/[\s_.-]/g, '').toLowerCase() === motion.toLowerCase();
