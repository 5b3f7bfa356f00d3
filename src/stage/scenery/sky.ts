import { BackSide, BoxGeometry, Color, DataTexture, LinearFilter, Mesh, RedFormat, RepeatWrapping } from 'three';
import { ShaderMaterial, type IUniform } from 'three';
import type { Look } from '../../contracts/look.ts';
import { towards } from './lighting.ts';

// The eye's position is left out and the depth is the far plane's, so the sky is infinitely far for any camera.
const vertexShader = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
    gl_Position.z *= 0.999999;
  }
`;

const fragmentShader = /* glsl */ `
  uniform vec3 zenith, middle, horizon, glow;
  uniform vec2 sunward;
  uniform float clouds, stars, breezePhase;
  uniform sampler2D cloudMap;
  varying vec3 ray;

  vec3 scatter(vec3 cell) {
    cell = fract(cell * vec3(0.1031, 0.1030, 0.0973));
    cell += dot(cell, cell.yxz + 33.33);
    return fract((cell.xxy + cell.yxx) * cell.zyx);
  }

  void main() {
    vec3 direction = normalize(ray);
    float height = max(direction.y, 0.0);
    float facing = 0.5 + 0.5 * dot(direction.xz, sunward);
    float low = 1.0 - min(height / 0.85, 1.0);
    vec3 colour = mix(horizon, middle, smoothstep(0.0, 0.26 + 0.14 * facing, height));
    colour = mix(colour, zenith, smoothstep(0.16, 0.72, height));
    float sunset = facing * facing * facing * facing * smoothstep(-0.03, 0.0, direction.y);
    colour = mix(colour, glow, sunset * smoothstep(0.36, 0.0, height) * low);

    #ifdef STARS
      vec3 cell = floor(direction * 42.0);
      vec3 chance = scatter(cell + 64.0);
      float miss = length(direction * 42.0 - cell - 0.2 - 0.6 * chance);
      colour += stars * smoothstep(0.085, 0.02, miss) * chance.x * chance.x * smoothstep(0.3, 0.75, height);
    #endif
    #ifdef CLOUDS
      vec2 overhead = direction.xz / (height + 0.14);
      vec2 place = vec2(dot(overhead, sunward) * 0.26, dot(overhead, vec2(sunward.y, -sunward.x)) * 0.1);
      float density = texture2D(cloudMap, place + vec2(0.0, breezePhase / 6.2831853)).r;
      float cover = smoothstep(0.5, 0.72, density) * smoothstep(0.03, 0.14, height) * low;
      vec3 lit = mix(horizon, glow, sunset * low) * 1.15;
      colour = mix(colour, mix(lit, middle, smoothstep(0.62, 0.95, density)), cover * clouds);
    #endif

    gl_FragColor = linearToOutputTexel(vec4(colour, 1.0));
    // Half a level of grain hides the bands of so slow a gradient.
    gl_FragColor.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
  }
`;

/** The caller disposes of both parts. */
export function createSky({ sky, sun }: Look, phase: IUniform<number>): { mesh: Mesh; clouds: DataTexture } {
  const sunward = towards({ ...sun, elevationDegrees: 0 });
  const clouds = paintClouds();
  const material = new ShaderMaterial({
    vertexShader,
    fragmentShader,
    defines: { STARS: sky.stars > 0, CLOUDS: sky.clouds > 0 },
    uniforms: {
      zenith: { value: new Color(sky.zenith) },
      middle: { value: new Color(sky.middle) },
      horizon: { value: new Color(sky.horizon) },
      glow: { value: new Color(sky.glow) },
      sunward: { value: [sunward.x, sunward.z] },
      clouds: { value: sky.clouds },
      stars: { value: sky.stars },
      cloudMap: { value: clouds },
      breezePhase: phase,
    },
    side: BackSide,
    depthWrite: false,
  });
  const mesh = new Mesh(new BoxGeometry(2, 2, 2), material);
  mesh.name = 'sky';
  mesh.frustumCulled = false;
  // After all else that is opaque, so that only the pixels left over pay for it.
  mesh.renderOrder = 1000;
  return { mesh, clouds };
}

/** Tiling billows: waves of whole frequencies in all directions, the shorter the weaker. */
function paintClouds(): DataTexture {
  const size = 256;
  const sine = Float32Array.from({ length: size }, (_, i) => Math.sin((2 * Math.PI * i) / size));
  const density = new Float32Array(size * size).fill(0.5);
  for (let wave = 0; wave < 48; wave++) {
    const frequency = 1.6 * 1.068 ** wave;
    const [alongX, alongY] = [Math.cos, Math.sin].map((part) => Math.round(frequency * part(wave * 2.39996)));
    const strength = 0.11 / frequency ** 0.85;
    for (let y = 0; y < size; y++)
      for (let x = 0; x < size; x++)
        density[y * size + x] += strength * sine[(alongX * x + alongY * y + 37 * wave * wave) & (size - 1)];
  }
  const levels = Uint8ClampedArray.from(density, (value) => 255 * value);
  const texture = new DataTexture(new Uint8Array(levels.buffer), size, size, RedFormat);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
