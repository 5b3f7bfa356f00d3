import { breakable } from '../../contracts/words.ts';

/** In texels. The sheet has room for the longest text of one bubble at this size, in any script. */
export const SHEET = { width: 1024, height: 512 };
export const EM = 56;
export const RIM = 5;
export const [PAPER, INK] = ['#fff6e4', '#2a1a36'];
const FONT = "system-ui, 'Segoe UI', Roboto, 'Noto Sans', sans-serif";
/** In ems. */
const [LEADING, LONGEST_LINE] = [1.24, 15];
const PADDING = { across: 0.7, down: 0.42 };
/** Clear texels round the bubble, so that it stays clean when it is drawn small. */
const MARGIN = 6;
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** Breaks a text into lines of about equal length, none wider than `most`. */
export function wrap(text: string, most: number, measure: (text: string) => number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const pieces = breakable(paragraph, (piece) => measure(piece) <= most);
    const fill = (width: number): string[] => {
      const lines = [''];
      for (const piece of pieces) {
        const last = lines[lines.length - 1];
        if (last !== '' && measure((last + piece).trimEnd()) > width) lines.push(piece);
        else lines[lines.length - 1] += piece;
      }
      return lines.map((line) => line.trimEnd());
    };
    const { length } = fill(most);
    let width = most;
    while (length > 1 && width > most / 2 && fill(0.93 * width).length === length) width *= 0.93;
    return fill(width);
  });
}

/** Paints a bubble at the top left of the sheet, and gives its size. The words are drawn, and never read as markup. */
export function paintBubble(pen: CanvasRenderingContext2D, text: string): { width: number; height: number } {
  const measure = (line: string): number => pen.measureText(line).width;
  let [size, lines] = [EM / 0.9, [] as string[]];
  const heightOf = (): number => size * (LEADING * lines.length + 2 * PADDING.down) + 2 * MARGIN;
  do {
    size *= 0.9;
    pen.font = `500 ${size}px ${FONT}`;
    lines = wrap(text, LONGEST_LINE * EM, measure);
  } while (heightOf() > SHEET.height && size > EM / 4);
  const width = Math.ceil(Math.max(1.5 * size, ...lines.map(measure)) + 2 * PADDING.across * size + 2 * MARGIN);
  const height = Math.min(SHEET.height, Math.ceil(heightOf()));

  pen.clearRect(0, 0, SHEET.width, SHEET.height);
  for (const [inset, fillStyle] of [
    [MARGIN, INK],
    [MARGIN + RIM, PAPER],
  ] as const) {
    Object.assign(pen, { fillStyle }).beginPath();
    pen.roundRect(inset, inset, width - 2 * inset, height - 2 * inset, 0.95 * EM - inset);
    pen.fill();
  }
  const direction = RIGHT_TO_LEFT.test(text) ? 'rtl' : 'ltr';
  Object.assign(pen, { fillStyle: INK, textAlign: 'center', textBaseline: 'middle', direction });
  lines.forEach((line, i) =>
    pen.fillText(line, width / 2, height / 2 + size * (LEADING * (i + 0.5 - lines.length / 2) + 0.04)),
  );
  return { width, height };
}

/** How far inside the picture's edge the paper begins. */
export const PAPER_INSET = MARGIN + RIM;
