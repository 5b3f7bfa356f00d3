import { Camera, Mesh, PlaneGeometry, ShaderMaterial, type Texture, type WebGLRenderer } from 'three';
import type { Alignment } from '../../cave/alignment.ts';
import type { Wall } from '../../cave/cave-schema.ts';
import type { Layout } from '../../cave/layout.ts';
import { edgesOf } from '../../cave/overlaps.ts';
import type { Eye } from '../../cave/projectors.ts';
import { TEST_CARDS, type TestCard } from '../../link/room-messages.ts';
import { cardFragmentShader, cardVertexShader } from './card-shader.ts';
import { drawWords, eyeLines, namesLines, type Line } from './card-words.ts';
import { FLAT } from './warp-material.ts';

/** These are for finding a picture's edges, which a blend would hide. */
export const UNBLENDED_CARDS: readonly TestCard[] = ['names', 'grid'];

/** The viewport that a card is for. */
export interface CardSubject {
  layout: Pick<Layout, 'walls' | 'windows'>;
  window: string;
  index: number;
  alignment: Alignment;
}

const UNIFORMS = ['card', 'corner', 'across', 'up', 'gradient', 'blendWidths', 'words'];

/** Draws a test card in place of the scene, so that it takes the same way to the wall. */
export class CardPainter {
  readonly #camera = new Camera();
  readonly #words = new Map<string, Texture>();
  readonly #sheet = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      ...FLAT,
      vertexShader: cardVertexShader,
      fragmentShader: cardFragmentShader,
      uniforms: Object.fromEntries(UNIFORMS.map((name) => [name, { value: null }])),
    }),
  );

  constructor() {
    this.#sheet.frustumCulled = false;
  }

  /** Fills the renderer's present target. */
  paint(renderer: WebGLRenderer, card: TestCard, { layout, window, index, alignment }: CardSubject, eye: Eye): void {
    const viewports = layout.windows.find(({ name }) => name === window)?.viewports ?? [];
    const wall = layout.walls.find(({ name }) => name === viewports.at(index)?.wall);
    if (!wall) return;
    const { across, up, normal } = edgesOf(wall);
    const { left, bottom, right, top } = alignment.blend;
    const lines =
      card === 'names' ? namesLines(wall.name, window, index, viewports.length) : card === 'eyes' && eyeLines(eye);
    const values = {
      card: TEST_CARDS.indexOf(card),
      corner: wall.lowerLeft,
      across,
      up,
      gradient: gradientAlong(Math.abs(normal[1]) < Math.SQRT1_2 ? 1 : 2, layout.walls),
      blendWidths: [left, bottom, right, top],
      words: lines ? this.#textureOf(lines) : null,
    };
    for (const [name, value] of Object.entries(values)) this.#sheet.material.uniforms[name].value = value;
    renderer.render(this.#sheet, this.#camera);
  }

  #textureOf(lines: Line[]): Texture {
    const key = lines.map(({ text }) => text).join('\n');
    const texture = this.#words.get(key) ?? drawWords(lines);
    this.#words.set(key, texture);
    return texture;
  }

  dispose(): void {
    for (const part of [this.#sheet.geometry, this.#sheet.material, ...this.#words.values()]) part.dispose();
    this.#words.clear();
  }
}

/** The plane equation that runs from 0 to 1 over all that the walls span on one axis. */
function gradientAlong(axis: number, walls: readonly Wall[]): number[] {
  const values = walls.flatMap(({ lowerLeft, lowerRight, upperLeft }) => {
    const [a, b, c] = [lowerLeft[axis], lowerRight[axis], upperLeft[axis]];
    return [a, b, c, b + c - a];
  });
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return [0, 0, 0, -least / (most - least)].with(axis, 1 / (most - least));
}
