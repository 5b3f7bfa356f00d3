// The measures and colours that the garden's parts share. The gate is to the north, at −z.
import { rgb } from '../colour.ts';

/** From the middle of the court to each wall. */
export const HALF = 6;
export const TERRACE = { front: -3.2, height: 0.14 };
export const WALL_THICKNESS = 0.45;
export const WEST_TOP = 3;
/** The height of the arcade's roof, on the east. */
export const EAVE = 3.7;

/** Earths and faded washes, so that the creatures' paint is the strongest colour in view. */
export const COLOURS = {
  rose: rgb('#cf9c8a'),
  ochre: rgb('#d6b184'),
  oxblood: rgb('#925a52'),
  indigo: rgb('#5d74a8'),
  cream: rgb('#ecdcc0'),
  stone: rgb('#c4aa9a'),
  clay: rgb('#ad765a'),
  wood: rgb('#6e4a35'),
  iron: rgb('#38302f'),
  soil: rgb('#54403a'),
  cobalt: rgb('#3a5490'),
  marigold: rgb('#f09a28'),
};
