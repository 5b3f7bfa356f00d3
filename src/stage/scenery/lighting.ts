import { Color, CompressedCubeTexture, DataUtils, DirectionalLight, Fog, HalfFloatType } from 'three';
import { NeutralToneMapping, RGBAFormat, Vector3 } from 'three';
import type { CompressedPixelFormat, Scene, WebGLRenderer } from 'three';
import type { Look } from '../../contracts/look.ts';
import { RADIANS_PER_DEGREE, ramp } from '../../contracts/maths.ts';

export interface Lighting {
  lights: DirectionalLight[];
  dispose(): void;
}

/** The unit vector that points at a light. */
export function towards({ headingDegrees, elevationDegrees }: Look['sun']): Vector3 {
  const fromZenith = (90 - elevationDegrees) * RADIANS_PER_DEGREE;
  return new Vector3().setFromSphericalCoords(1, fromZenith, headingDegrees * RADIANS_PER_DEGREE);
}

/** Sets the tone mapping, fog and surrounding light. The caller adds the lights to the scene. */
export function lightScene(renderer: WebGLRenderer, scene: Scene, look: Look): Lighting {
  // Filmic curves would bleach saturated paint.
  renderer.toneMapping = NeutralToneMapping;
  renderer.toneMappingExposure = look.exposure;
  const fog = new Fog(look.sky.horizon, look.fog.startMetres, look.fog.startMetres + look.fog.depthMetres);
  const environment = paintEnvironment(look.ambient);
  scene.fog = fog;
  scene.environment = environment;

  const lights = [look.sun, look.fill].map((source) => {
    const light = new DirectionalLight(source.colour, source.intensity);
    light.position.copy(towards(source));
    return light;
  });
  return {
    lights,
    dispose() {
      // The next scene may have been lit already.
      if (scene.fog === fog) scene.fog = null;
      if (scene.environment === environment) scene.environment = null;
      environment.dispose();
    },
  };
}

/** From a mirror's level to the matt one: its size, and how far above and below the horizon its colours blend. */
const LEVELS = [
  { size: 32, blend: 0.15 },
  { size: 16, blend: 0.35 },
  { size: 8, blend: 1 },
];
const [TOP_FACE, BOTTOM_FACE] = [2, 3];

/**
 * A small cube map, already blurred for each roughness. three's own filter works at 256 texels a side whatever it is
 * given, which takes seconds without a GPU.
 */
function paintEnvironment({ above, below, intensity }: Look['ambient']): CompressedCubeTexture {
  const [sky, ground, colour] = [new Color(above), new Color(below), new Color()];
  const faces = Array.from({ length: 6 }, (_, face) => {
    const mipmaps = LEVELS.map(({ size, blend }) => {
      const data = new Uint16Array(4 * size * size);
      for (let texel = 0; texel < size * size; texel++) {
        const [u, v] = [texel % size, Math.floor(texel / size)].map((index) => (2 * index + 1) / size - 1);
        const height = (face === TOP_FACE ? 1 : face === BOTTOM_FACE ? -1 : -v) / Math.hypot(1, u, v);
        const { r, g, b } = colour.lerpColors(ground, sky, ramp(height, -blend, blend)).multiplyScalar(intensity);
        data.set(
          [r, g, b, 1].map((value) => DataUtils.toHalfFloat(value)),
          4 * texel,
        );
      }
      return { data, width: size, height: size };
    });
    return { mipmaps, width: LEVELS[0].size, height: LEVELS[0].size };
  });
  // Not compressed in fact: this is three's class for a cube that brings its own levels.
  const texture = new CompressedCubeTexture(faces, RGBAFormat as unknown as CompressedPixelFormat, HalfFloatType);
  texture.isPMREMTexture = true;
  texture.needsUpdate = true;
  return texture;
}
