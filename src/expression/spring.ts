export interface Spring {
  value: number;
  velocity: number;
}

/** Moves towards a target with a soft start and no overshoot. It is nine tenths there after `4 / stiffness` seconds. */
export function ease(spring: Spring, target: number, stiffness: number, dt: number): void {
  const gap = spring.value - target;
  const drive = (spring.velocity + stiffness * gap) * dt;
  const decay = Math.exp(-stiffness * dt);
  spring.value = target + (gap + drive) * decay;
  spring.velocity = (spring.velocity - stiffness * drive) * decay;
}

/** Rings down to 0. Solved exactly, so no stiffness makes it blow up. `damping` is in (0, 1). */
export function ring(spring: Spring, hertz: number, damping: number, dt: number): void {
  const natural = 2 * Math.PI * hertz;
  const fade = damping * natural;
  const damped = natural * Math.sqrt(1 - damping * damping);
  const { value, velocity } = spring;
  const decay = Math.exp(-fade * dt);
  const cosine = Math.cos(damped * dt);
  const sine = Math.sin(damped * dt) / damped;
  spring.value = decay * (value * cosine + (velocity + fade * value) * sine);
  spring.velocity = decay * (velocity * cosine - (fade * velocity + natural * natural * value) * sine);
}
