// Removes the arcs that read nothing, keeping every multiplicity.
import { LimitError } from "@fstlearn/algebra";
import { sparseRow, type Arc, type Entry, type SparseRow, type TransducerParts } from "@fstlearn/automata";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { quote, type Word } from "@fstlearn/words";
import { FormatError } from "../errors.js";

/** The `letter` of an arc that reads nothing. */
export const NO_LETTER = -1;
/** The most arcs that reading a file may make. Each takes several objects, and all must fit Node's default heap. */
export const MAX_ARCS = 2_000_000;
// At two bytes each, these take 400 MB.
const MAX_LETTERS = 200_000_000;

/** A machine whose arcs may read nothing, and write one word each. States have the file's numbers. */
export interface EpsilonMachine {
  /** The start state. */
  readonly start: number;
  /** The arcs. */
  readonly arcs: readonly Arc<Multiset>[];
  /** The final states. */
  readonly finals: ReadonlySet<number>;
}

interface State {
  readonly name: number;
  readonly silent: { to: State; weight: Multiset }[];
  readonly reading: { letter: number; to: State; weight: Multiset }[];
  readonly sources: State[];
  isFinal: boolean;
}

/** The states on some path from the start to an end, start first, without their arcs to any others. */
function usefulStates({ start, arcs, finals }: EpsilonMachine): State[] {
  const states = new Map<number, State>();
  function stateOf(name: number): State {
    if (!states.has(name)) states.set(name, { name, silent: [], reading: [], sources: [], isFinal: finals.has(name) });
    return states.get(name)!;
  }
  for (const { from, to } of arcs) stateOf(to).sources.push(stateOf(from));
  const live = new Set([...finals].map(stateOf));
  for (const state of live) for (const source of state.sources) live.add(source);
  for (const { from, letter, to, weight } of arcs) {
    const target = stateOf(to);
    if (live.has(target))
      stateOf(from)[letter === NO_LETTER ? "silent" : "reading"].push({ letter, to: target, weight });
  }
  const useful = new Set([stateOf(start)]);
  for (const { silent, reading } of useful) for (const { to } of [...silent, ...reading]) useful.add(to);
  return [...useful];
}

/** The states, each after all that it reaches without reading. Throws if there is a cycle of such arcs. */
function targetsFirst(states: readonly State[], spell: (word: Word) => string): Set<State> {
  const sorted = new Set<State>();
  // A depth-first search with its own stack: the states on the current path, each with the arc being followed.
  const path: { state: State; arc: number }[] = [];
  const depths = new Map<State, number>();
  for (const root of states) {
    if (!sorted.has(root)) depths.set(root, path.push({ state: root, arc: -1 }) - 1);
    while (path.length > 0) {
      const top = path.at(-1)!;
      const next = top.state.silent[++top.arc]?.to;
      if (!next) sorted.add(path.pop()!.state);
      else if (!depths.has(next)) depths.set(next, path.push({ state: next, arc: -1 }) - 1);
      else if (!sorted.has(next)) {
        const cycle = path.slice(depths.get(next));
        const names = cycle.slice(0, 20).map(({ state }) => state.name);
        const route = [...names, ...(cycle.length > names.length ? ["…"] : []), next.name].join(" → ");
        const output = spell(cycle.map(({ state, arc }) => state.silent[arc].weight[0].word).join(""));
        throw new FormatError(
          `the ε-cycle ${route} reads nothing and writes ${quote(output, 60)}, so some input has infinitely many outputs`,
        );
      }
    }
  }
  return sorted;
}

/**
 * Multiplies weights, and stops before the products together outgrow memory. A joined string shares its parts until it
 * is looked at, so a product that `isPassedOn` unread takes no room for letters.
 */
function budgetedProduct(): (left: Multiset, right: Multiset, isPassedOn?: boolean) => Multiset {
  let terms = 0;
  let letters = 0;
  return (left, right, isPassedOn = false) => {
    terms += left.length * right.length;
    if (!isPassedOn) letters += left.length * right.length * (left.at(-1)!.word.length + right.at(-1)!.word.length);
    if (terms > MAX_ARCS || letters > MAX_LETTERS) {
      const limit = terms > MAX_ARCS ? `${MAX_ARCS} arcs` : `${MAX_LETTERS} letters of output`;
      throw new LimitError("size", `without its ε-arcs, this machine would be over the limit of ${limit}`);
    }
    return right === multisets.one ? left : multisets.multiply(left, right);
  };
}

/**
 * An equal machine without ε-arcs. A state that only passes on what it is given, as in a chain that spells a long
 * output, is folded into the arcs that enter it. Any other ε-arc is replaced by the arcs that can follow it. So a
 * deterministic machine that was written as AT&T text comes back deterministic. `spell` gives an output's text.
 */
export function foldEpsilons(
  machine: EpsilonMachine,
  spell: (word: Word) => string,
): Omit<TransducerParts, "alphabet"> {
  const useful = usefulStates(machine);
  const order = targetsFirst(useful, spell);
  const kept = useful.filter(({ isFinal, reading }) => isFinal || reading.length > 0);
  const times = budgetedProduct();

  // The kept states that stand in for each state, with what is written on the way to them.
  const standIns = new Map(
    kept.map((state, index) => [state, [{ state: index, weight: multisets.one }] as SparseRow<Multiset>]),
  );
  const follow = ({ to, weight }: State["silent"][number], isPassedOn = false): Entry<Multiset>[] =>
    standIns.get(to)!.map((entry) => ({ state: entry.state, weight: times(weight, entry.weight, isPassedOn) }));
  const skip = (state: State): SparseRow<Multiset> => {
    const isLink = state.silent.length === 1 && !standIns.has(state);
    return sparseRow(
      multisets,
      state.silent.flatMap((arc) => follow(arc, isLink)),
    );
  };
  for (const state of order) if (!standIns.has(state)) standIns.set(state, skip(state));

  const numbers = new Map(kept.map((state, index) => [state, index]));
  const arcs = kept.map((): Arc<Multiset>[] => []);
  const final = kept.map(({ isFinal }) => (isFinal ? multisets.one : multisets.zero));
  for (const state of order) {
    const from = numbers.get(state);
    if (from === undefined) continue;
    for (const arc of state.reading) {
      for (const { state: to, weight } of follow(arc)) arcs[from].push({ from, letter: arc.letter, to, weight });
    }
    for (const { state: next, weight } of skip(state)) {
      for (const arc of arcs[next]) arcs[from].push({ ...arc, from, weight: times(weight, arc.weight) });
      if (final[next].length > 0) final[from] = multisets.add(final[from], times(weight, final[next]));
    }
    if (state.silent.length > 1) arcs[from] = mergeParallel(arcs[from]);
  }
  const initial = standIns.get(useful[0])!;
  return { states: kept.length, initial, arcs: arcs.flat(), final: final.map((weight, state) => ({ state, weight })) };
}

/** Sums the arcs of one state that share a letter and a target, or branches that rejoin would double them each time. */
function mergeParallel(arcs: readonly Arc<Multiset>[]): Arc<Multiset>[] {
  const merged = new Map<string, Arc<Multiset>>();
  for (const arc of arcs) {
    const key = `${arc.letter} ${arc.to}`;
    merged.set(key, { ...arc, weight: multisets.add(merged.get(key)?.weight ?? multisets.zero, arc.weight) });
  }
  return [...merged.values()];
}
