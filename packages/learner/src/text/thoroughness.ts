// How thoroughly characters are checked. Those that are unlikely to be special are spared what takes a query each.
import { BARE, type Check, type Contexts } from "./contexts.js";
import type { Kind } from "./kind.js";

/** How likely characters are to be special. */
export type Tier = "likely" | "varied" | "uniform" | "unassigned";

/** The kinds that some characters could be of. */
export interface Rivals {
  /** The one that they are taken for. */
  readonly own: Kind;
  /** That one, and those with members beyond ASCII. */
  readonly wide: readonly Kind[];
  readonly all: readonly Kind[];
}

/** Past this much text, which takes about a second, a group is asked only what tells it from the other kinds. */
const MAX_TEXT_PER_GROUP = 2_000_000;

type Filter = (check: Check, position: number) => boolean;

const isPacked = ({ pack }: Check): boolean => pack !== undefined;
const isTelling: Filter = (_, position) => position === 0;

/** The checks for so many characters of a tier. */
export function checksFor(
  tier: Tier,
  size: number,
  contexts: Contexts,
  { own, wide, all }: Rivals,
  isSlow: boolean,
): Check[] {
  const against = (rivals: readonly Kind[], keeps: Filter = () => true): Check[] => [
    ...new Set(rivals.flatMap((rival) => contexts.against(rival, tier !== "likely" || isSlow).filter(keeps))),
  ];
  function withinRoom(needed: readonly Check[], useful: readonly Check[]): Check[] {
    let room = MAX_TEXT_PER_GROUP / size;
    const fits = (check: Check): boolean => (room -= check.before.length + 1 + check.after.length) > 0;
    return [...new Set([...needed, ...useful])].filter((check) => fits(check) || needed.includes(check));
  }

  if (tier === "likely") return against(all);
  const packed = against([own], isPacked);
  if (tier === "unassigned") return packed.slice(0, 1);
  const telling = against(wide, isTelling);
  if (tier === "varied" && !isSlow) {
    return withinRoom(telling, [
      ...against([own]),
      ...against(wide, isPacked),
      ...against(all, isTelling).filter(isPacked),
    ]);
  }
  const checks = withinRoom([...packed.slice(0, 1), ...telling.filter(isPacked)], packed);
  return checks.length > 0 || isSlow ? checks : [BARE];
}
