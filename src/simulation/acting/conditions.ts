import { numberIn, type Slot } from '../../behaviour/signatures.ts';
import { floorDistance } from '../../contracts/maths.ts';
import { draw } from '../../contracts/random.ts';
import { ACTOR, defineCondition, target, type ConditionKind, type NodeContext } from './actor.ts';

/** As judged by whichever of the two has sensed the other last. Two who know nothing of each other are far apart. */
export function believedDistance({ actorNamed }: NodeContext, a: string, b: string): number {
  if (a === b) return 0;
  const judgements = [a, b].flatMap((id, i) => {
    const judge = actorNamed(id);
    const other = judge?.knows(i === 0 ? b : a);
    return judge && other ? [{ age: other.lostFor, metres: floorDistance(judge.self.position, other.centre) }] : [];
  });
  return judgements.sort((x, y) => x.age - y.age).at(0)?.metres ?? Infinity;
}

const LIMIT: Slot = { name: 'limit', kind: 'number' };

/** The pair of conditions `NAMEInferior` (<) and `NAMESuperior` (≥), whose last argument is the limit. */
function comparisons(
  name: string,
  about: Slot[],
  read: (context: NodeContext) => number | undefined,
  subjectOf = (args: readonly string[]): string[] => args.slice(0, -1),
): Record<string, ConditionKind> {
  const compare = (isBelow: boolean): ConditionKind =>
    defineCondition({
      takes: [...about, LIMIT],
      holds(context) {
        const value = read(context);
        return value !== undefined && value < Number(context.args.limit) === isBelow;
      },
      follows(known, wanted) {
        const [had, asked] = [known[about.length], wanted[about.length]];
        const isLooser =
          had === asked || (isBelow ? numberIn(had) <= numberIn(asked) : numberIn(had) >= numberIn(asked));
        return isLooser && subjectOf(known).every((arg, i) => arg === subjectOf(wanted)[i]);
      },
    });
  return { [`${name}Inferior`]: compare(true), [`${name}Superior`]: compare(false) };
}

export const CONDITIONS: Record<string, ConditionKind> = {
  ...comparisons(
    'distance',
    [target('one'), target('other')],
    (context) => believedDistance(context, context.args.one, context.args.other),
    (args) => args.slice(0, 2).sort(),
  ),
  ...comparisons('signal', [ACTOR, { name: 'signal', kind: 'signal' }], ({ args, actorNamed }) =>
    actorNamed(args.actor)?.signal(args.signal),
  ),
  ...comparisons('measure', [ACTOR, target('other'), { name: 'measure', kind: 'measure' }], ({ args, actorNamed }) =>
    actorNamed(args.actor)?.measure(args.other, args.measure),
  ),
  isVisitor: defineCondition({ takes: [ACTOR], holds: ({ args, actorNamed }) => !actorNamed(args.actor) }),
  after: defineCondition({
    takes: [{ name: 'seconds', kind: 'amount' }],
    holds: ({ args, elapsed }) => elapsed >= Number(args.seconds) - 1e-6,
  }),
  chance: defineCondition({
    takes: [ACTOR, { name: 'share', kind: 'amount' }],
    holds({ args, elapsed, actorNamed }) {
      const actor = elapsed === 0 && actorNamed(args.actor);
      return actor ? draw(actor.random) < Number(args.share) : false;
    },
  }),
};
