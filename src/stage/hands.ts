import {
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshStandardMaterial,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector3,
  type BufferGeometry,
  type Material,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { JOINT_COUNT, type Hand } from '../devices/presence.ts';

const IVORY = '#f3e3c8';
const PLUM = '#4a3558';
const MARIGOLD = '#f5a524';
const TURQUOISE = '#1fb5ad';
const MAGENTA = '#d6337f';

/** Each finger's first joint, at the heel of the hand. The wrist is joint 0. */
const FINGER_ROOTS = [1, 5, 10, 15, 20];
/** Every joint hangs from the one before it, and a few more limbs fill out the palm. */
const LIMBS = [
  ...Array.from({ length: JOINT_COUNT - 1 }, (_, i) => [FINGER_ROOTS.includes(i + 1) ? 0 : i, i + 1]),
  ...[6, 11, 16].flatMap((knuckle) => [
    [knuckle, knuckle + 5],
    [knuckle, knuckle + 4],
  ]),
  [1, 6],
];
const UP = new Vector3(0, 1, 0);

function painted(geometry: BufferGeometry, colour: string): BufferGeometry {
  const loose = geometry.index ? geometry.toNonIndexed() : geometry;
  const rgb = new Color(colour).toArray();
  const colours = Array.from({ length: loose.attributes.position.count }, () => rgb).flat();
  return loose.setAttribute('color', new Float32BufferAttribute(colours, 3));
}

/** A handle with a round face and painted buttons, in grip space, where −z runs out of the fist past the thumb. */
function controllerGeometry(): BufferGeometry {
  const onFace = (geometry: BufferGeometry, colour: string): BufferGeometry =>
    painted(geometry.rotateX(-0.65).translate(0, 0.004, -0.045), colour);
  const button = (x: number, z: number, radius: number, colour: string): BufferGeometry =>
    onFace(new SphereGeometry(radius, 12, 6).scale(1, 0.6, 1).translate(x, 0.012, z), colour);
  return mergeGeometries([
    painted(new RoundedBoxGeometry(0.03, 0.034, 0.1, 3, 0.011).translate(0, 0, 0.005), PLUM),
    onFace(new CylinderGeometry(0.031, 0.021, 0.024, 28), PLUM),
    onFace(new TorusGeometry(0.031, 0.003, 8, 28).rotateX(Math.PI / 2).translate(0, 0.011, 0), MARIGOLD),
    button(0, -0.011, 0.009, IVORY),
    button(-0.011, 0.011, 0.006, TURQUOISE),
    button(0.011, 0.011, 0.006, MAGENTA),
  ]);
}

/** Narrows each instance of a cylinder towards its far end, by its `taper`. */
function tapering(material: Material): Material {
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute float taper;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      '#include <begin_vertex>\ntransformed.xz *= mix(1.0, taper, position.y);',
    );
  };
  return material;
}

function instances(geometry: BufferGeometry, material: Material, capacity: number): InstancedMesh {
  const mesh = new InstancedMesh(geometry, material, capacity);
  mesh.frustumCulled = false;
  return mesh;
}

const _matrix = new Matrix4();
const _turn = new Quaternion();
const _along = new Vector3();
const _scale = new Vector3();

/** The visitor's own hands, as jointed wooden ones, and their controllers. Three draw calls at most. */
export class Hands {
  readonly root = new Group();
  readonly #controllers: InstancedMesh;
  readonly #joints: InstancedMesh;
  readonly #limbs: InstancedMesh;
  readonly #tapers = new InstancedBufferAttribute(new Float32Array(2 * LIMBS.length), 1);

  constructor() {
    // A little light of their own keeps them readable in a dark corner.
    const finish = { roughness: 0.55, emissive: '#241a14' };
    const controller = new MeshStandardMaterial({ ...finish, vertexColors: true });
    const wood = new MeshStandardMaterial({ ...finish, color: IVORY });
    this.#controllers = instances(controllerGeometry(), controller, 2);
    this.#joints = instances(new SphereGeometry(1, 12, 8), wood, 2 * JOINT_COUNT);
    const limb = new CylinderGeometry(1, 1, 1, 12, 1, true).translate(0, 0.5, 0).setAttribute('taper', this.#tapers);
    this.#limbs = instances(limb, tapering(wood.clone()), 2 * LIMBS.length);
    this.root.add(this.#controllers, this.#joints, this.#limbs);
    this.root.name = 'hands';
    this.show([]);
  }

  show(hands: readonly (Hand | null)[]): void {
    const meshes = [this.#controllers, this.#joints, this.#limbs];
    for (const mesh of meshes) mesh.count = 0;
    for (const hand of hands) {
      if (hand?.kind === 'controller') this.#controllers.setMatrixAt(this.#controllers.count++, hand.grip);
      if (hand?.kind === 'tracked') this.#addTracked(hand.joints, hand.radii);
    }
    for (const mesh of meshes) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
    }
  }

  #addTracked(joints: Vector3[], radii: Float32Array): void {
    joints.forEach((joint, index) => {
      _matrix.compose(joint, _turn.identity(), _scale.setScalar(radii[index]));
      this.#joints.setMatrixAt(this.#joints.count++, _matrix);
    });
    for (const [from, to] of LIMBS) {
      const radius = radii[from];
      this.#tapers.setX(this.#limbs.count, radii[to] / radius);
      this.#tapers.needsUpdate = true;
      _scale.set(radius, _along.subVectors(joints[to], joints[from]).length(), radius);
      _matrix.compose(joints[from], _turn.setFromUnitVectors(UP, _along.normalize()), _scale);
      this.#limbs.setMatrixAt(this.#limbs.count++, _matrix);
    }
  }
}
