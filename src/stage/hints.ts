import { BufferAttribute, BufferGeometry, CanvasTexture, Group, Mesh, MeshBasicMaterial } from 'three';
import { SRGBColorSpace, Vector3, type PerspectiveCamera } from 'three';
import { clamp, smooth } from '../contracts/maths.ts';

/** A few words over a point in the world. */
export interface Label {
  title: string;
  /** A smaller second line, or empty. */
  how: string;
  anchor: Vector3;
}

export const LABEL_COUNT = 2;

/** Texels. The plate lies along the top of its canvas, and the stem that points down from it lies under that. */
const SHEET = { width: 1024, height: 256 };
const TITLE = { size: 46, baseline: 66, font: "'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, serif" };
const HOW = { size: 35, baseline: 116, font: 'system-ui, sans-serif' };
const PLATE = { padding: 34, oneLine: 100, twoLines: 146, rim: 4 };
const STEM = { width: 32, height: 72, top: 176 };
/** The title's size: in CSS pixels on a flat screen, and in radians in a headset, where it is about 1.6°. */
const TITLE_PIXELS = 16;
const TITLE_RADIANS = 0.028;
const SCREEN_MARGIN_PIXELS = 8;
const FADE_SECONDS = 0.45;

const _right = new Vector3();
const _up = new Vector3();
const _toEye = new Vector3();
const _point = new Vector3();

/** One label's picture and mesh. */
class Plate {
  label: Label | null = null;
  shown = 0;
  readonly mesh: Mesh<BufferGeometry, MeshBasicMaterial>;
  readonly #pen: CanvasRenderingContext2D;
  readonly #texture: CanvasTexture;
  readonly #corners = new BufferAttribute(new Float32Array(8 * 3), 3);
  readonly #texels = new BufferAttribute(new Float32Array(8 * 2), 2);
  #width = 0;
  #height = 0;

  constructor() {
    const canvas = Object.assign(document.createElement('canvas'), SHEET);
    this.#pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.#texture = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, flipY: false });
    const geometry = new BufferGeometry().setAttribute('position', this.#corners).setAttribute('uv', this.#texels);
    geometry.setIndex([0, 4].flatMap((first) => [0, 1, 2, 2, 1, 3].map((corner) => first + corner)));
    // A leaf must not cut a word in two. Whoever chooses the labels leaves out those behind walls.
    const over = { transparent: true, depthTest: false, depthWrite: false, toneMapped: false, fog: false };
    this.mesh = new Mesh(geometry, new MeshBasicMaterial({ map: this.#texture, ...over }));
    Object.assign(this.mesh, { frustumCulled: false, renderOrder: 10, visible: false });
  }

  write(label: Label): void {
    const pen = this.#pen;
    const lines = [
      { text: label.title, font: `${TITLE.size}px ${TITLE.font}`, baseline: TITLE.baseline, colour: '#fff4e4' },
      { text: label.how, font: `${HOW.size}px ${HOW.font}`, baseline: HOW.baseline, colour: '#ffc65c' },
    ];
    const widths = lines.map(({ text, font }) => Object.assign(pen, { font }).measureText(text).width);
    const width = (this.#width = Math.min(SHEET.width, Math.ceil(Math.max(...widths)) + 2 * PLATE.padding));
    const height = (this.#height = label.how ? PLATE.twoLines : PLATE.oneLine);
    pen.clearRect(0, 0, SHEET.width, SHEET.height);
    pen.fillStyle = 'rgb(29 20 38 / 0.88)';
    pen.beginPath();
    pen.roundRect(PLATE.rim, PLATE.rim, width - 2 * PLATE.rim, height - PLATE.rim, 34);
    pen.fill();
    for (const { text, font, baseline, colour } of lines) {
      Object.assign(pen, { font, fillStyle: colour, textAlign: 'center' });
      pen.fillText(text, width / 2, baseline, width - 2 * PLATE.padding);
    }
    pen.fillStyle = '#fff4e4';
    pen.beginPath();
    pen.rect(STEM.width / 2 - 2, STEM.top, 4, STEM.height - 12);
    pen.arc(STEM.width / 2, STEM.top + STEM.height - 12, 8, 0, 2 * Math.PI);
    pen.fill();
    this.#texture.needsUpdate = true;
    this.label = label;
  }

  /** `metres` is the size of a texel, and `shift` moves the plate sideways over its stem, in texels. */
  place(anchor: Vector3, metres: number, shift: number): void {
    const quads = [
      { x: shift - this.#width / 2, y: STEM.height, top: 0, width: this.#width, height: this.#height },
      { x: -STEM.width / 2, y: 0, ...STEM },
    ];
    quads.forEach(({ x, y, top, width, height }, quad) => {
      for (let corner = 0; corner < 4; corner++) {
        const [across, up] = [width * (corner % 2), height * Math.floor(corner / 2)];
        _point.copy(anchor).addScaledVector(_right, metres * (x + across));
        _point.addScaledVector(_up, metres * (y + up));
        this.#corners.setXYZ(4 * quad + corner, _point.x, _point.y, _point.z);
        this.#texels.setXY(4 * quad + corner, across / SHEET.width, (top + height - up) / SHEET.height);
      }
    });
    this.#corners.needsUpdate = this.#texels.needsUpdate = true;
  }

  get width(): number {
    return this.#width;
  }
}

const sameWords = (a: Label, b: Label | null): boolean => a.title === b?.title && a.how === b.how;

/** Labels that face the visitor, keep one size to the eye, and fade in and out. One draw call each. */
export class Hints {
  readonly root = new Group();
  readonly #plates = Array.from({ length: LABEL_COUNT }, () => new Plate());

  constructor() {
    this.root.add(...this.#plates.map(({ mesh }) => mesh));
    this.root.name = 'hints';
  }

  /** Those that can be seen now, fading or not. */
  get labels(): Label[] {
    return this.#plates.flatMap(({ label }) => label ?? []);
  }

  /** `screenHeight` is the picture's in CSS pixels, or null in a headset. A new label waits for a plate to fade. */
  show(
    labels: readonly Label[],
    camera: PerspectiveCamera,
    eye: Vector3,
    screenHeight: number | null,
    dt: number,
  ): void {
    for (const label of labels) {
      const own = this.#plates.find((plate) => sameWords(label, plate.label));
      if (own) own.label = label;
      // The old words go first, when a label changes over the same spot.
      else if (this.labels.every((shown) => labels.some((each) => sameWords(each, shown))))
        this.#plates.find((plate) => !plate.label)?.write(label);
    }
    for (const plate of this.#plates) {
      const wanted = labels.some((label) => sameWords(label, plate.label));
      plate.shown = clamp(plate.shown + ((wanted ? 1 : -2) * dt) / FADE_SECONDS);
      if (!wanted && plate.shown === 0) plate.label = null;
      plate.mesh.visible = plate.shown > 0;
      plate.mesh.material.opacity = smooth(plate.shown);
      if (!plate.label) continue;
      if (screenHeight === null) placeInRoom(plate, plate.label.anchor, eye);
      else placeOnScreen(plate, plate.label.anchor, camera, screenHeight);
    }
  }
}

/** Upright, however the head is tilted. */
function placeInRoom(plate: Plate, anchor: Vector3, eye: Vector3): void {
  const distance = _toEye.subVectors(eye, anchor).length();
  _right.set(_toEye.z, 0, -_toEye.x).normalize();
  _up.crossVectors(_toEye, _right).normalize();
  plate.place(anchor, (distance * TITLE_RADIANS) / TITLE.size, 0);
}

/** Square to the picture, and slid along its stem so that the picture's edge does not cut it. */
function placeOnScreen(plate: Plate, anchor: Vector3, camera: PerspectiveCamera, screenHeight: number): void {
  _right.setFromMatrixColumn(camera.matrixWorld, 0);
  _up.setFromMatrixColumn(camera.matrixWorld, 1);
  const { x, z } = camera.worldToLocal(_point.copy(anchor));
  const metresPerPixel = (2 * Math.max(camera.near, -z)) / (camera.projectionMatrix.elements[5] * screenHeight);
  const halfRoom = (screenHeight * camera.aspect) / 2 - SCREEN_MARGIN_PIXELS;
  const pixelsPerTexel = Math.min(TITLE_PIXELS / TITLE.size, (2 * halfRoom) / plate.width);
  const [at, free] = [x / metresPerPixel, halfRoom - (plate.width * pixelsPerTexel) / 2];
  const most = plate.width / 2 - PLATE.padding;
  plate.place(
    anchor,
    metresPerPixel * pixelsPerTexel,
    clamp((clamp(at, -free, free) - at) / pixelsPerTexel, -most, most),
  );
}
