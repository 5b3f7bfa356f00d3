import {
  BackSide,
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  Color,
  FrontSide,
  Group,
  HemisphereLight,
} from 'three';
import { LineBasicMaterial, LineLoop, LineSegments, Mesh, MeshLambertMaterial, PlaneGeometry, Scene } from 'three';
import { ShaderMaterial, SphereGeometry, Vector3, type Material, type Side, type Texture } from 'three';
import type { Layout } from '../../../cave/layout.ts';
import type { Pose } from '../../../cave/tracking.ts';
import type { RoomShape } from './room-shape.ts';

export const NIGHT = '#1d1426';
const [PAPER, MARIGOLD, PLUM] = ['#fff4e4', '#ffc65c', '#6c5a86'];
/** A wall is only a veil from behind, so that the room can be looked into from any side. */
const BEHIND = 0.16;

/** Shows a texture whose colours are encoded already. */
export function pictureMaterial(picture: Texture | null, side: Side = FrontSide, opacity = 1): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { picture: { value: picture }, opacity: { value: opacity } },
    vertexShader: /* glsl */ `
      varying vec2 at;
      void main() {
        at = uv;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      uniform sampler2D picture;
      uniform float opacity;
      varying vec2 at;
      void main() { gl_FragColor = vec4(texture2D(picture, at).rgb, opacity); }`,
    side,
    transparent: opacity < 1,
    depthWrite: opacity === 1,
    // Behind its own outline.
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
}

/** A line every half metre, fading with distance from the room. */
function gridOf({ bounds, floorY }: RoomShape): Mesh {
  const { x, z } = bounds.getCenter(new Vector3());
  const reach = 1.15 * bounds.getSize(new Vector3()).length();
  const material = new ShaderMaterial({
    vertexShader: /* glsl */ `
      varying vec2 metres, across;
      void main() {
        metres = position.xz;
        across = 2.0 * uv - 1.0;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      varying vec2 metres, across;
      float lines(float spacing) {
        vec2 away = abs(fract(metres / spacing + 0.5) - 0.5) * spacing / fwidth(metres);
        return clamp(1.0 - min(away.x, away.y), 0.0, 1.0);
      }
      void main() {
        float near = 1.0 - smoothstep(0.2, 1.0, length(across));
        float light = near * (0.07 + 0.07 * lines(0.5) + 0.12 * lines(1.0));
        gl_FragColor = vec4(mix(vec3(0.114, 0.078, 0.149), vec3(0.83, 0.72, 0.92), light), 1.0);
      }`,
    depthWrite: false,
  });
  const floor = new PlaneGeometry(2 * reach, 2 * reach).rotateX(-Math.PI / 2).translate(x, floorY, z);
  return Object.assign(new Mesh(floor, material), { renderOrder: -1 });
}

/** The CAVE itself as a small scene, in the room's frame: its walls with their pictures, its speakers and a visitor. */
export class RoomModel {
  readonly scene = Object.assign(new Scene(), { background: new Color(NIGHT) });
  readonly #shape: RoomShape;
  readonly #visitor = new Group();
  readonly #head = new Group();
  readonly #body: Mesh;
  readonly #sightLines: LineSegments;

  /** `pictures` are in the order of the walls. */
  constructor(shape: RoomShape, { sound }: Layout, pictures: readonly Texture[]) {
    this.#shape = shape;
    const line = (opacity: number, color = PAPER): Material =>
      new LineBasicMaterial({ color, opacity, transparent: true, toneMapped: false });
    shape.walls.forEach(({ corners }, i) => {
      const sheet = new PlaneGeometry().setFromPoints([3, 2, 0, 1].map((corner) => corners[corner]));
      this.scene.add(
        new Mesh(sheet, pictureMaterial(pictures[i])),
        new Mesh(sheet, pictureMaterial(pictures[i], BackSide, BEHIND)),
        new LineLoop(new BufferGeometry().setFromPoints(corners), line(0.45)),
      );
    });
    const [ivory, plum] = [PAPER, PLUM].map((color) => new MeshLambertMaterial({ color }));
    for (const place of sound.speakers) {
      const box = new Mesh(new BoxGeometry(0.11, 0.17, 0.1), plum);
      box.position.fromArray(place);
      box.lookAt(0, place[1], 0);
      this.scene.add(box);
    }

    const glasses = new Mesh(new BoxGeometry(0.17, 0.045, 0.07).translate(0, 0, 0.02), plum);
    this.#head.add(new Mesh(new SphereGeometry(0.1, 24, 16).translate(0, 0.01, 0.095), ivory), glasses);
    const ghost = new MeshLambertMaterial({ color: PAPER, transparent: true, opacity: 0.7 });
    this.#body = new Mesh(new CapsuleGeometry(0.13, 0.74, 8, 20).translate(0, 0.5, 0), ghost);
    const ends = shape.walls.flatMap(({ corners }) => corners.flatMap((corner) => [corner, corner]));
    this.#sightLines = new LineSegments(
      new BufferGeometry().setFromPoints(ends),
      line(0.55 / shape.walls.length, MARIGOLD),
    );
    this.#sightLines.frustumCulled = false;
    this.#visitor.add(this.#head, this.#body, this.#sightLines);
    this.scene.add(gridOf(shape), this.#visitor, new HemisphereLight('#fff', '#4a3558', 3.2));
  }

  /** Null hides the visitor, for a view from their own eye. */
  show(head: Pose | null): void {
    this.#visitor.visible = head !== null;
    if (!head) return;
    const { floorY } = this.#shape;
    this.#head.position.fromArray(head.position);
    this.#head.quaternion.fromArray(head.rotation);
    const neck = this.#head.localToWorld(new Vector3(0, 0, 0.095));
    this.#body.position.set(neck.x, floorY, neck.z);
    this.#body.scale.y = Math.max(0.05, neck.y - 0.11 - floorY);
    const { position } = this.#sightLines.geometry.attributes;
    for (let end = 0; end < position.count; end += 2) position.setXYZ(end, ...head.position);
    position.needsUpdate = true;
  }

  dispose(): void {
    this.scene.traverse((node) => {
      const { geometry, material } = node as Partial<Mesh<BufferGeometry, Material>>;
      geometry?.dispose();
      material?.dispose();
    });
  }
}
