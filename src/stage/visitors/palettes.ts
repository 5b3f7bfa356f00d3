import { COAT_COUNT } from '../../contracts/figure.ts';

const COATS = ['#ec2a92', '#14c2c8', '#ffa412', '#8a3ce8', '#8ad626', '#f0442a', '#3468f5', '#f7e23a'];
const BELLY = '#fff3cf';
const DARK = '#2a1a3e';

/** The coat, the belly and the markings. No two of the 64 seats have the same. */
export function paletteOf(seat: number): [string, string, string] {
  const [coat, round] = [seat % COAT_COUNT, Math.floor(seat / COAT_COUNT)];
  return [COATS[coat], BELLY, round === COAT_COUNT - 1 ? DARK : COATS[(coat + round + 1) % COAT_COUNT]];
}
