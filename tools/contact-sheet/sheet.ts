// Draws the sections of a contact sheet on one canvas.
import { Box3, Color, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { lookSchema } from '../../src/contracts/look.ts';
import { RADIANS_PER_DEGREE } from '../../src/contracts/maths.ts';
import { createTroupe, type TroupeOptions } from '../../src/stage/creatures/troupe.ts';
import { lightScene } from '../../src/stage/scenery/lighting.ts';
import { COLUMNS, planSections, type Section } from './shots.ts';

const TILE = { width: 300, height: 232, gap: 8, caption: 30 };
const MARGIN = 48;
const TITLE_HEIGHT = 92;
const HEADING_HEIGHT = 58;
/** Tiles are drawn this many times too large, which keeps fine paint crisp. */
const OVERSAMPLING = 2;
const FIELD_OF_VIEW_DEGREES = 18;
/** The share of a tile that the widest pose of its section fills. */
const FILL = 0.92;
const INK = { paper: '#f7f2ea', tile: '#e6dccd', text: '#2b2130', faint: '#85767f' };

export async function drawSheet(title: string, species: Omit<TroupeOptions, 'palettes'>): Promise<HTMLCanvasElement> {
  const { model, rig, paint } = species;
  const palettes = Object.keys(paint?.palettes ?? {});
  const sections = planSections(model, rig, palettes);
  const troupes = await Promise.all([null, ...palettes].map((name) => createTroupe({ ...species, palettes: [name] })));

  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(TILE.width * OVERSAMPLING, TILE.height * OVERSAMPLING);
  const scene = new Scene();
  scene.background = new Color(INK.tile);
  const { lights } = lightScene(renderer, scene, lookSchema.parse({ sun: { headingDegrees: -25 } }));
  scene.add(...lights, ...troupes.map((troupe) => troupe.root));

  const pen = blankSheet(sections);
  const triangles = model.parts.reduce((sum, part) => sum + part.triangles.length / 3, 0);
  const facts = `${triangles.toLocaleString('en')} triangles · ${model.skeleton.joints.length} joints · ${rig.nodes.length} pose nodes`;
  caption(pen, [title, facts], [48, 20], MARGIN, MARGIN + 44);

  let top = MARGIN + TITLE_HEIGHT;
  for (const section of sections) {
    caption(pen, [section.title, ''], [24, 20], MARGIN, top + HEADING_HEIGHT - 16);
    const camera = frame(section);
    section.shots.forEach(({ label, note, motion, palette }, i) => {
      troupes.forEach((troupe, own) => troupe.update(own === palette ? [motion] : [], camera));
      renderer.render(scene, camera);
      const x = MARGIN + (i % COLUMNS) * (TILE.width + TILE.gap);
      const y = top + HEADING_HEIGHT + Math.floor(i / COLUMNS) * (TILE.height + TILE.caption + TILE.gap);
      pen.drawImage(renderer.domElement, x, y, TILE.width, TILE.height);
      caption(pen, [label, note], [16, 15], x + 2, y + TILE.height + 21);
    });
    top += heightOf(section);
  }
  for (const troupe of troupes) troupe.dispose();
  renderer.dispose();
  return pen.canvas;
}

function heightOf({ shots }: Section): number {
  return HEADING_HEIGHT + Math.ceil(shots.length / COLUMNS) * (TILE.height + TILE.caption + TILE.gap);
}

function blankSheet(sections: Section[]): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = 2 * MARGIN + COLUMNS * (TILE.width + TILE.gap) - TILE.gap;
  canvas.height = sections.reduce((sum, section) => sum + heightOf(section), 2 * MARGIN + TITLE_HEIGHT);
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('The browser gives no canvas to draw on.');
  pen.fillStyle = INK.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = 'high';
  return pen;
}

/** A name in bold, and a fainter note after it. */
function caption(pen: CanvasRenderingContext2D, [name, note]: string[], sizes: number[], x: number, y: number): void {
  Object.assign(pen, { font: `600 ${sizes[0]}px system-ui, sans-serif`, fillStyle: INK.text });
  pen.fillText(name, x, y);
  const after = x + pen.measureText(name).width + sizes[0] / 2;
  Object.assign(pen, { font: `${sizes[1]}px system-ui, sans-serif`, fillStyle: INK.faint });
  pen.fillText(note, after, y);
}

/** The nearest camera, looking along −z and a little down, that holds all of a section's points. */
function frame({ points, elevationDegrees }: Section): PerspectiveCamera {
  const camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, TILE.width / TILE.height);
  camera.rotation.x = -elevationDegrees * RADIANS_PER_DEGREE;
  const toCamera = camera.quaternion.clone().invert();
  const seen = points.map((point) => point.clone().applyQuaternion(toCamera));
  const centre = new Box3().setFromPoints(seen).getCenter(new Vector3());
  const slope = FILL * Math.tan((FIELD_OF_VIEW_DEGREES / 2) * RADIANS_PER_DEGREE);
  const distance = seen.reduce((furthest, point) => {
    const { x, y, z } = point.sub(centre);
    return Math.max(furthest, z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope);
  }, 0);
  camera.position.set(centre.x, centre.y, centre.z + distance).applyQuaternion(camera.quaternion);
  Object.assign(camera, { near: distance / 20, far: distance * 20 }).updateProjectionMatrix();
  return camera;
}
