import type { Clues, PatternClue, Survey } from "@fstlearn/contracts";

/** What is known of code that cannot be seen. */
export const NO_CLUES: Clues = {
  needles: [],
  patterns: [],
  entries: [],
  numbers: [],
  lengths: [],
  guards: [],
  inputs: [],
  literals: [],
};

type Clue = string | number | PatternClue | readonly string[];

const keyOf = (clue: Clue): unknown => (typeof clue === "object" ? JSON.stringify(clue) : clue);

/** The clues that are kept, given how many of `all` have each. */
function select(all: readonly Partial<Clues>[], keep: (holders: number) => boolean): Clues {
  const lists = (Object.keys(NO_CLUES) as (keyof Clues)[]).map((kind) => {
    const found = new Map<unknown, { clue: Clue; holders: Set<number> }>();
    all.forEach((clues, holder) => {
      for (const clue of clues[kind] ?? []) {
        const key = keyOf(clue);
        if (!found.get(key)?.holders.add(holder)) found.set(key, { clue, holders: new Set([holder]) });
      }
    });
    return [kind, [...found.values()].filter(({ holders }) => keep(holders.size)).map(({ clue }) => clue)];
  });
  return Object.fromEntries(lists) as Clues;
}

/** Each clue once, in order of first appearance. */
export const mergeClues = (...all: Partial<Clues>[]): Clues => select(all, () => true);

/** The clues that only one of two functions has. Between two releases, they point at what changed. */
export const unsharedClues = (left: Clues, right: Clues): Clues => select([left, right], (holders) => holders === 1);

/**
 * The clues of several functions that all get the same inputs. A string without a role may be a secret, so unless each
 * function is sealed, those are left out, with the inputs that may hold them.
 */
export function usableClues(surveys: readonly (Survey | undefined)[]): Clues[] {
  const areSealed = surveys.every((survey) => survey?.isSealed);
  return surveys.map(({ clues, isSealed } = { clues: NO_CLUES, isSealed: false }) =>
    isSealed && !areSealed ? { ...clues, literals: [], inputs: [] } : clues,
  );
}
