/* global animus, device, visit */
// The same few deeds, done on the real page with each device, as a person would do them.
import { visitPage } from './visit-page.ts';

/** Runs in the page, and leaves `window.body` there. */
function equip() {
  const { link, stage } = animus;
  const vector = (point) => stage.room.position.clone().fromArray(point);
  const head = () => visit.inputs.findLast(({ type }) => type === 'body').head;
  window.body = {
    head,
    prop: (id) => link.snapshot.props.find((each) => each.id === id),
    nearest: () =>
      link.snapshot.creatures.toSorted(
        (a, b) => vector(a.head).distanceTo(vector(head())) - vector(b.head).distanceTo(vector(head())),
      )[0],
    pixelOf(point) {
      const { x, y } = vector(point).project(stage.camera);
      return [((1 + x) / 2) * innerWidth, ((1 - y) / 2) * innerHeight];
    },
    /** Stands on a flat screen at [x, z], looking at a point. */
    face([x, z], point) {
      const [dx, dz] = [point[0] - x, point[2] - z];
      animus.visit.place([x, 0, z], Math.atan2(dx, dz), Math.atan2(point[1] - 1.3, Math.hypot(dx, dz)));
      return visit.play(1);
    },
    /** Puts an emulated head, hand or controller at a point of the world, pointing at another. */
    put(part, point, towards = undefined) {
      const [from, to] = [point, towards ?? point].map((each) => stage.room.worldToLocal(vector(each)));
      part.position.set(...from.toArray());
      const look = stage.room.matrix.clone().identity().lookAt(from, to, stage.room.up);
      if (towards) part.quaternion.set(...stage.room.quaternion.clone().setFromRotationMatrix(look).toArray());
    },
    /** Carries one from where it is to a point of the world, at a steady speed. */
    carry(part, point, speed) {
      const from = stage.room.localToWorld(vector([part.position.x, part.position.y, part.position.z]));
      const frames = Math.ceil((30 * from.distanceTo(vector(point))) / speed);
      return visit.play(frames, (t) =>
        this.put(
          part,
          from
            .clone()
            .lerp(vector(point), (30 * t + 1) / frames)
            .toArray(),
        ),
      );
    },
    /** Plays for so many seconds, and gives whether the nearest creature felt greeted meanwhile. */
    async isGreeted(seconds, before = undefined) {
      let greeted = false;
      for (let frame = 0; frame < 30 * seconds; frame++) {
        await visit.play(1, () => before?.(frame / 30));
        const { signals } = await link.request({ type: 'inspect', creature: this.nearest().id });
        greeted ||= signals.greeting > 0;
      }
      return greeted;
    },
    /** Plays on until `done` gives something, and gives that; or null after so many seconds. */
    async playUntil(done, seconds) {
      for (let frame = 0; frame < 30 * seconds; frame += 3) {
        await visit.play(3);
        if (done()) return done();
      }
      return null;
    },
  };
}

/** Open floor in the garden, in front of the nearest creature. */
export const SPOT = [0, 4.2];
/** Where a ball is thrown. */
const FAR = [0.5, 0, 0];

function flatDeeds({ page, play }, click, point) {
  async function pixelOf(target, from = SPOT) {
    await page.evaluate(([spot, at]) => window.body.face(spot, at), [from, target]);
    return page.evaluate((at) => window.body.pixelOf(at), target);
  }
  const use = async (target, from = SPOT) => {
    await click(await pixelOf(target, from));
    await play(20);
  };
  return {
    pixelOf,
    take: async (id, from = SPOT) => use(await page.evaluate((thing) => window.body.prop(thing).position, id), from),
    offer: async () => point(await pixelOf(await page.evaluate(() => window.body.nearest().head))),
    throwFar: () => use(FAR),
  };
}

function headsetDeeds({ page, play }, kind) {
  async function grip(closed) {
    await page.evaluate((value) => {
      if (window.hand.updatePinchValue) window.hand.updatePinchValue(value);
      else window.hand.updateButtonValue(window.button, value);
    }, closed);
    await play(1);
  }
  return {
    grip,
    async enter() {
      await page.evaluate(([x, z]) => animus.visit.place([x, 0, z], Math.PI), SPOT);
      await page.click('#enter-vr');
      await page.waitForFunction(() => animus.stage.renderer.xr.isPresenting, undefined, { polling: 20 });
      await page.evaluate((mode) => {
        device.primaryInputMode = mode;
        [window.hand, window.button] = [device[`${mode}s`].right, 'trigger'];
      }, kind);
      await play(3);
    },
    async take(id) {
      await page.evaluate(
        ([thing, [x, z]]) => window.body.put(window.hand, [x + 0.2, 1.1, z - 0.3], window.body.prop(thing).position),
        [id, SPOT],
      );
      await play(2);
      await grip(1);
      await play(12);
    },
    offer: () => page.evaluate(([x, z]) => window.body.carry(window.hand, [x + 0.2, 0.9, z - 0.6], 0.5), SPOT),
    async throwFar() {
      await page.evaluate(([x, z]) => window.body.carry(window.hand, [x + 0.2, 0.9, z + 0.2], 1), SPOT);
      await page.evaluate(([x, z]) => window.body.carry(window.hand, [x + 0.25, 1.3, z - 0.5], 4), SPOT);
      // A throw is let go in mid-swing.
      await page.evaluate(([x, z]) => window.body.put(window.hand, [x + 0.26, 1.37, z - 0.62]), SPOT);
      await grip(0);
    },
  };
}

/**
 * Opens the garden for a visitor with a `mouse`, `touch`, `controller` or `hand`. Beside what `visitPage` gives, it has
 * `take(id)`, which also works a bell or lantern, `offer()` and `throwFar()`.
 */
export async function visitWith(kind, options = {}) {
  const headset = kind === 'controller' || kind === 'hand';
  const phone = { viewport: { width: 320, height: 520 }, hasTouch: true, isMobile: true };
  const context = kind === 'touch' ? phone : { viewport: { width: 400, height: 400 } };
  const opened = await visitPage({ scene: 'garden', headset, context, ...options });
  const { page, play } = opened;
  await page.evaluate(equip);
  await play(1);
  const visitor = (await opened.inputs('body'))[0].visitor;
  const reflexes = async (name) =>
    (await opened.events('reflex')).filter((each) => each.name === name && each.source === visitor);
  const shared = { ...opened, visitor, reflexes, prop: (id) => page.evaluate((thing) => window.body.prop(thing), id) };
  if (headset) {
    const deeds = headsetDeeds(opened, kind);
    await deeds.enter();
    return { ...shared, ...deeds };
  }
  const tap = (pixel) => page.touchscreen.tap(...pixel);
  const [click, point] =
    kind === 'touch' ? [tap, tap] : [(pixel) => page.mouse.click(...pixel), (pixel) => page.mouse.move(...pixel)];
  return { ...shared, ...flatDeeds(opened, click, point) };
}
