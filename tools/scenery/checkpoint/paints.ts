import { mottle } from '../chance.ts';
import { cover, dim, mix, rgb, type Rgb } from '../colour.ts';
import { word } from './lettering.ts';

/** The frontier's own colours, as faded as the garden's. */
export const [WHITEWASH, TEAL, RED, BRASS] = ['#e2d2b8', '#4f7f80', '#b8483c', '#d5a348'].map(rgb);

/** A painted board about x = y = 0, with a line round its edge and a shadow under its letters. */
export function signboard(
  text: string,
  halfWidth: number,
  halfHeight: number,
  ground: Rgb,
): (x: number, y: number) => Rgb {
  const letters = word(text, halfHeight * 1.02);
  const [soft, inset] = [halfHeight / 26, halfHeight * 0.16];
  return (x, y) => {
    const edge = Math.max(Math.abs(x) - halfWidth, Math.abs(y) - halfHeight) + inset;
    let colour = dim(ground, 1 + 0.14 * mottle(x * 2, y * 22));
    colour = mix(colour, BRASS, cover(Math.abs(edge) - inset * 0.22, soft));
    colour = mix(colour, dim(ground, 0.35), cover(letters(x - inset * 0.35, y + inset * 0.35), soft));
    return mix(colour, dim(WHITEWASH, 1.35), cover(letters(x, y), soft));
  };
}
