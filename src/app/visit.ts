import { Vector3 } from 'three';
import { RADIANS_PER_DEGREE, type Vec3 } from '../contracts/maths.ts';
import { FlatScreen } from '../devices/flat-screen.ts';
import { Ground } from '../devices/ground.ts';
import { Headset } from '../devices/headset.ts';
import { bodyInput, type Presence, type Stance } from '../devices/presence.ts';
import { Reach } from '../devices/reach.ts';
import type { Link } from '../link/link.ts';
import { openingPitch } from '../stage/lens.ts';
import { Playback } from '../stage/playback.ts';
import type { Stage } from '../stage/stage.ts';
import { MicrophoneButton } from './microphone-button.ts';
import { page, showHandMark } from './page.ts';
import { PageSound } from './sound.ts';
import { wireVrButton } from './vr-button.ts';

const VISITOR = 'visitor';
/** On a flat screen. Lower than an adult's, so that one narrow view holds a near creature's feet and the skyline. */
const EYE_HEIGHT = 1.3;
const CLAP_LOUDNESS = 0.9;

/** One person's visit: their devices go to the simulation, and its snapshots to the stage. */
export class Visit {
  readonly sound: PageSound;

  readonly #link: Link;
  readonly #stage: Stage;
  readonly #playback = new Playback();
  readonly #ground: Ground;
  readonly #reach: Reach;
  readonly #flat: FlatScreen;
  readonly #microphone: MicrophoneButton;
  #headset: Headset | null = null;

  constructor(link: Link, stage: Stage) {
    const { visitor, ambience } = link.description;
    const stance: Stance = {
      feet: new Vector3(...visitor.position),
      heading: visitor.headingDegrees * RADIANS_PER_DEGREE,
    };
    const eye: Vec3 = [stance.feet.x, stance.feet.y + EYE_HEIGHT, stance.feet.z];
    const creatures = link.snapshot.creatures.map(({ motion }) => motion.position);
    this.#link = link;
    this.#stage = stage;
    this.#ground = new Ground(stage.solids);
    this.#reach = new Reach(this.#ground, stance.feet);
    this.#flat = new FlatScreen({
      canvas: page.canvas,
      thumbPad: page.thumbPad,
      room: stage.room,
      camera: stage.camera,
      ground: this.#ground,
      stance,
      eyeHeight: EYE_HEIGHT,
      pitch: openingPitch(eye, creatures),
      onClap: () => this.#clap(),
    });
    this.sound = new PageSound(ambience);
    this.#microphone = new MicrophoneButton(this.sound, ({ loudness, bands }) =>
      link.send({ type: 'sound', visitor: VISITOR, loudness, bands }),
    );

    page.clap.addEventListener('click', () => this.#clap());
    page.wave.addEventListener('click', () => this.#flat.wave());
    wireVrButton(this.#microphone, (session) => this.#present(session));
    link.onSnapshot((snapshot, paused) => this.#playback.push(snapshot, paused, performance.now() / 1000));
    // A headset's frame time is when the frame will be seen, which no snapshot can have reached yet.
    stage.renderer.setAnimationLoop((ms, frame) => this.#frame(Math.min(ms, performance.now()) / 1000, frame));
  }

  /** Puts a visitor on a flat screen somewhere else. `pitch` is in radians above the horizon. */
  place(feet: Vec3, heading: number, pitch?: number): void {
    this.#flat.place({ feet: new Vector3(...feet), heading }, pitch);
  }

  #frame(seconds: number, frame?: XRFrame): void {
    const presence = this.#sense(seconds, frame);
    if (!presence) return;
    this.#link.send(bodyInput(VISITOR, presence));
    const moment = this.#playback.sample(seconds);
    if (!moment) return;
    this.#stage.draw(moment, presence);
    this.sound.play(moment.reached, presence.head, this.#stage.camera);
  }

  #sense(seconds: number, frame?: XRFrame): Presence | null {
    if (this.#headset) {
      // The window's frames go on for a moment while a session starts.
      const space = this.#stage.renderer.xr.getReferenceSpace();
      return frame && space ? this.#headset.read(frame, space, seconds) : null;
    }
    this.#stage.fit();
    const presence = this.#flat.read(seconds);
    showHandMark(this.#flat.handMark);
    return presence;
  }

  #clap(): void {
    this.#link.send({ type: 'sound', visitor: VISITOR, loudness: CLAP_LOUDNESS });
    this.sound.clap();
  }

  async #present(session: XRSession): Promise<void> {
    const headset = new Headset({
      session,
      room: this.#stage.room,
      ground: this.#ground,
      reach: this.#reach,
      stance: this.#flat.stance,
      // With the microphone on, real hands have already been heard.
      onClap: (by) => (by === 'button' || !this.#microphone.isOn) && this.#clap(),
    });
    this.#headset = headset;
    this.sound.setInHeadset(true);
    session.addEventListener('end', () => {
      this.#headset = null;
      this.sound.setInHeadset(false);
      this.#flat.place(headset.stance);
    });
    await this.#stage.renderer.xr.setSession(session);
  }
}
