// Long tests that do several jobs at once. They only steer: what a test shows is always asked of the target.
import type { Random } from "@fstlearn/algebra";
import type { Alphabet, Word } from "@fstlearn/words";
import { DEAD, outputOf, type State, type Transition } from "./tree.js";

/** Long enough to pass through several states, and short enough that a query costs about what any other does. */
const LENGTH = 16;
/** Designing takes time in proportion to this, and the best few words mostly share their beginnings. */
const BEAM_WIDTH = 8;

/** The items with equal keys, together. */
export function groupBy<T, K>(items: readonly T[], keyOf: (item: T, index: number) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  items.forEach((item, index) => {
    const key = keyOf(item, index);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  });
  return groups;
}

/** About how much sifting is left to do within these groups. It is 0 when each has one member. */
export function confusion(groups: Iterable<readonly unknown[]>): number {
  let sum = 0;
  for (const { length } of groups) sum += length * Math.log(length);
  return sum;
}

/** A random word to follow `word` from `start`. It avoids repeating an arc, and traps, after which nothing is learned. */
export function randomTail(start: State, word: Word, alphabet: Alphabet, random: Random): Word {
  let state = alphabet.indices(word).reduce((from, letter) => from.arcs[letter]?.target ?? from, start);
  const isTrap = (trap: State): boolean => trap.arcs.every(({ target }) => target === trap);
  const uses = new Map<Transition, number>();
  let tail = "";
  for (let length = 0; length < LENGTH; length++) {
    const penalties = state.arcs.map((arc) => {
      if (arc.target.id === DEAD) return Infinity;
      return (isTrap(arc.target) ? LENGTH : 0) + (uses.get(arc) ?? 0);
    });
    const least = penalties.reduce((a, b) => Math.min(a, b), Infinity);
    if (least === Infinity) break;
    const letter = random.pick([...penalties.keys()].filter((letter) => penalties[letter] === least));
    uses.set(state.arcs[letter], (uses.get(state.arcs[letter]) ?? 0) + 1);
    tail += alphabet.letters[letter];
    state = state.arcs[letter].target;
  }
  return tail;
}

/** A word, and where it takes the states that it has not yet told apart. */
interface Candidate {
  readonly word: Word;
  readonly groups: readonly State[][];
  readonly confusion: number;
  /** The part of the confusion that no longer word can remove, because states have merged. */
  readonly merged: number;
}

function extend({ word, groups }: Candidate, letter: number, alphabet: Alphabet): Candidate {
  const next = groups
    .flatMap((group) => [...groupBy(group, (state) => outputOf(state.arcs[letter])).values()])
    .filter((group) => group.length > 1)
    .map((group) => group.map((state) => state.arcs[letter].target));
  const merged = next.reduce((sum, group) => sum + confusion(groupBy(group, (state) => state).values()), 0);
  return { word: word + alphabet.letters[letter], groups: next, confusion: confusion(next), merged };
}

/** A word that tells these states of a total hypothesis apart as well as a beam search can, with what it leaves. */
export function designWord(states: State[], alphabet: Alphabet): { word: Word; confusion: number } {
  let best: Candidate = { word: "", groups: [states], confusion: confusion([states]), merged: 0 };
  let beam = [best];
  for (let length = 0; length < LENGTH && beam.length > 0; length++) {
    const longer = beam.flatMap((candidate) =>
      alphabet.letters.map((_, letter) => extend(candidate, letter, alphabet)),
    );
    longer.sort((a, b) => a.confusion + 2 * a.merged - (b.confusion + 2 * b.merged));
    for (const candidate of longer) if (candidate.confusion < best.confusion) best = candidate;
    const hopeful = longer.filter(({ merged }) => merged < best.confusion);
    const alike = groupBy(hopeful, ({ groups }) => groups.map((group) => group.map(({ id }) => id).join()).join(";"));
    beam = [...alike.values()].slice(0, BEAM_WIDTH).map(([first]) => first);
  }
  return best;
}
