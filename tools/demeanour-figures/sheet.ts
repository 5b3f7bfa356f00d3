// Draws each lesson as a row of captioned pictures.
import { Color, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { lookSchema } from '../../src/contracts/look.ts';
import { createTroupe, type TroupeOptions } from '../../src/stage/creatures/troupe.ts';
import { lightScene } from '../../src/stage/scenery/lighting.ts';
import type { Frame, Lesson } from './lessons.ts';

const TILE = { width: 270, height: 410, gap: 10, caption: 122, radius: 12 };
const MARGIN = 44;
const TITLE_HEIGHT = 78;
const HEADING_HEIGHT = 62;
const ROW_HEIGHT = HEADING_HEIGHT + TILE.height + TILE.caption;
/** Tiles are drawn this many times too large, which keeps fine paint crisp. */
const OVERSAMPLING = 2;
const PALETTES = ['marigold', 'turquoise'];
const INK = {
  paper: '#f7f2ea',
  tile: '#e6dccd',
  edited: '#f6d3dc',
  text: '#2b2130',
  faint: '#74666e',
  edit: '#b8155f',
};

export async function drawLessons(
  rows: { lesson: Lesson; frames: Frame[] }[],
  species: Omit<TroupeOptions, 'palettes'>,
): Promise<HTMLCanvasElement> {
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(TILE.width * OVERSAMPLING, TILE.height * OVERSAMPLING);
  const scene = new Scene();
  scene.add(...lightScene(renderer, scene, lookSchema.parse({ sun: { headingDegrees: -15 } })).lights);
  const camera = new PerspectiveCamera(18, TILE.width / TILE.height, 1, 20);
  camera.position.set(-2.9, 1.45, 5.5);
  camera.lookAt(0.04, 0.85, 0);

  const canvas = document.createElement('canvas');
  canvas.width = 2 * MARGIN + rows[0].frames.length * (TILE.width + TILE.gap) - TILE.gap;
  canvas.height = 1.5 * MARGIN + TITLE_HEIGHT + rows.length * ROW_HEIGHT;
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('The browser gives no canvas to draw on.');
  Object.assign(pen, { fillStyle: INK.paper, imageSmoothingQuality: 'high' }).fillRect(
    0,
    0,
    canvas.width,
    canvas.height,
  );
  /** Gives where the text ends. */
  const write = (text: string, x: number, y: number, font: string, fillStyle = INK.text): number => {
    Object.assign(pen, { font: `${font} system-ui, sans-serif`, fillStyle }).fillText(text, x, y);
    return x + pen.measureText(text).width;
  };
  const titleEnd = write('A manner taught by example', MARGIN, MARGIN + 40, '600 46px');
  const key = 'Pink pictures are corrections. The others are what the creature makes of them by itself.';
  write(key, titleEnd + 24, MARGIN + 40, '24px', INK.faint);

  for (const [row, { lesson, frames }] of rows.entries()) {
    const top = MARGIN + TITLE_HEIGHT + row * ROW_HEIGHT + HEADING_HEIGHT;
    write(lesson.summary, write(lesson.title, MARGIN, top - 18, '600 30px') + 18, top - 18, '22px', INK.faint);
    const troupe = await createTroupe({ ...species, palettes: [PALETTES[row]] });
    scene.add(troupe.root);
    frames.forEach(({ label, want, weights, learned, motion }, i) => {
      const x = MARGIN + i * (TILE.width + TILE.gap);
      scene.background = new Color(want ? INK.edited : INK.tile);
      troupe.update([motion], camera);
      renderer.render(scene, camera);
      pen.save();
      pen.beginPath();
      pen.roundRect(x, top, TILE.width, TILE.height, TILE.radius);
      pen.clip();
      pen.drawImage(renderer.domElement, x, top, TILE.width, TILE.height);
      pen.restore();
      write(String(i + 1), x + 14, top + 32, '600 24px', want ? INK.edit : INK.faint);

      const shown = Object.entries(weights).filter(([, weight]) => weight > 0);
      const words = shown.map(([name, weight]) => (weight === 1 ? name : `${name} ${weight}`)).join(' and ');
      const y = top + TILE.height + 29;
      write(label, x + 2, y, '600 20px');
      write(`${want ? 'Taught' : 'Shows'}: ${words || 'neutral'}`, x + 2, y + 26, '19px', want ? INK.edit : INK.text);
      Object.entries(learned).forEach(([name, value], line) =>
        write(`${name} → ${value}`, x + 2, y + 50 + 21 * line, '17px', INK.faint),
      );
    });
    scene.remove(troupe.root);
    troupe.dispose();
  }
  renderer.dispose();
  return canvas;
}
