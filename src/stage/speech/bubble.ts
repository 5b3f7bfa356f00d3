import { BufferAttribute, BufferGeometry, CanvasTexture, DoubleSide, Mesh, MeshBasicMaterial } from 'three';
import { SRGBColorSpace, Vector3 } from 'three';
import { clamp, lerp, smooth } from '../../contracts/maths.ts';
import type { Box } from './layout.ts';
import type { Outlook, Spot } from './outlook.ts';
import { EM, INK, paintBubble, PAPER, PAPER_INSET, RIM, SHEET } from './picture.ts';

/** Patches of plain colour in the sheet's last columns, which the tail is drawn from. */
const SWATCH = { size: 40, left: SHEET.width - 40 };
/** In ems. A tail stops short of the face, and points the way to one that is further than it can reach. */
const TAIL = { halfBase: 0.42, longest: 3.2, shortest: 0.7, fromCorner: 1.5 };
const _point = new Vector3();

/** One bubble's picture and mesh: the tail's outline, the card, and the tail's paper, in one draw call. */
export class Bubble {
  readonly mesh: Mesh<BufferGeometry, MeshBasicMaterial>;
  speaker: string | null = null;
  text = '';
  /** From 0 to 1. */
  shown = 0;
  /** From the face: where it is wanted, and where it has got to. */
  goal: { x: number; y: number } | null = null;
  offset = { x: 0, y: 0 };
  /** In ems. */
  halfWidth = 0;
  halfHeight = 0;

  readonly #pen: CanvasRenderingContext2D;
  readonly #texture: CanvasTexture;
  readonly #corners = new BufferAttribute(new Float32Array(10 * 3), 3);
  readonly #texels = new BufferAttribute(new Float32Array(10 * 2), 2);

  constructor() {
    const canvas = Object.assign(document.createElement('canvas'), SHEET);
    this.#pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.#texture = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, flipY: false });
    const geometry = new BufferGeometry().setAttribute('position', this.#corners).setAttribute('uv', this.#texels);
    geometry.setIndex([0, 1, 2, 3, 4, 5, 5, 4, 6, 7, 8, 9]);
    const over = { transparent: true, depthTest: false, depthWrite: false, toneMapped: false, fog: false };
    const sides = { side: DoubleSide, forceSinglePass: true };
    this.mesh = new Mesh(geometry, new MeshBasicMaterial({ map: this.#texture, ...over, ...sides }));
    Object.assign(this.mesh, { frustumCulled: false, renderOrder: 11, visible: false });
  }

  write(text: string): void {
    const { width, height } = paintBubble(this.#pen, text);
    [INK, PAPER].forEach((fillStyle, i) => {
      Object.assign(this.#pen, { fillStyle }).fillRect(SWATCH.left, i * SWATCH.size, SWATCH.size, SWATCH.size);
      const [u, v] = [SWATCH.left + SWATCH.size / 2, (i + 0.5) * SWATCH.size];
      for (let corner = 0; corner < 3; corner++) this.#texels.setXY(7 * i + corner, u / SHEET.width, v / SHEET.height);
    });
    for (let corner = 0; corner < 4; corner++)
      this.#texels.setXY(3 + corner, ((corner % 2) * width) / SHEET.width, corner < 2 ? height / SHEET.height : 0);
    [this.text, this.halfWidth, this.halfHeight] = [text, width / 2 / EM, height / 2 / EM];
    this.#texture.needsUpdate = this.#texels.needsUpdate = true;
  }

  place(outlook: Outlook, face: Box, depth: number): void {
    const { halfWidth, halfHeight, offset } = this;
    const card: Spot = { x: face.x + offset.x, y: face.y + offset.y, depth };
    const scale = outlook.em * lerp(0.85, 1, smooth(this.shown));
    const put = (corner: number, [across, up]: number[]): void => {
      const { x, y, z } = outlook.pointAt(_point, card, across * scale, up * scale);
      this.#corners.setXYZ(corner, x, y, z);
    };
    for (let corner = 0; corner < 4; corner++)
      put(3 + corner, [corner % 2 ? halfWidth : -halfWidth, corner < 2 ? -halfHeight : halfHeight]);

    // The tail leaves by the edge that the face is furthest beyond. `along` runs with that edge, and `out` away from it.
    const [to, half] = [
      [-offset.x / scale, -offset.y / scale],
      [halfWidth, halfHeight],
    ];
    const reach = [face.halfWidth / scale, face.halfHeight / scale];
    const beyond = [0, 1].map((axis) => Math.abs(to[axis]) - half[axis] - reach[axis]);
    const out = beyond[1] > 0 || beyond[1] > beyond[0] ? 1 : 0;
    const [along, side] = [1 - out, Math.sign(to[out]) || -1];
    const free = Math.max(0, half[along] - TAIL.fromCorner);
    const base = clamp(0.7 * to[along], -free, free);
    const edge = half[out] - PAPER_INSET / EM - 0.04;
    const length = clamp(beyond[out], TAIL.shortest, TAIL.longest) + 0.2;
    const slant = clamp((to[along] - base) / Math.max(length, Math.abs(to[out]) - edge), -1.4, 1.4);
    [1.25 * (RIM / EM), 0].forEach((rim, layer) => {
      const tip = length + (rim * length) / TAIL.halfBase;
      const corners = [
        [base - TAIL.halfBase - rim, edge],
        [base + TAIL.halfBase + rim, edge],
        [base + slant * tip, edge + tip],
      ];
      corners.forEach(([a, b], i) => put(7 * layer + i, out === 1 ? [a, side * b] : [side * b, a]));
    });
    this.#corners.needsUpdate = true;
    this.mesh.material.opacity = smooth(this.shown);
  }
}
