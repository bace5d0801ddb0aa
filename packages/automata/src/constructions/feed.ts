import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Alphabet, Word } from "@fstlearn/words";
import type { SparseRow } from "../automaton.js";
import type { Transducer } from "../transducer.js";
import { explore, type Move, type SearchLimits } from "./explore.js";

/** A machine that reads another's outputs, a whole word at a time. */
export interface Reader {
  /** The tokens that it writes, unless it writes text. */
  readonly outputAlphabet: Alphabet | undefined;
  /** The starts. */
  readonly initial: SparseRow<Multiset>;
  /** Where `word` leads, and what is written on the way. */
  read(state: number, word: Word): SparseRow<Multiset>;
  /** What is written at the end. */
  final(state: number): Multiset;
}

/** The product in which `reader` reads each output of `writer`. Its state (w, r) has the number w + r · states. */
export function feed(writer: Transducer, reader: Reader, limits?: SearchLimits): Transducer {
  const { alphabet, states, final } = writer;

  // Each state of the reader meets the same few words from many states of the writer.
  const known = new Map<Word, SparseRow<Multiset>[]>();
  function read(from: number, word: Word): SparseRow<Multiset> {
    if (!known.has(word)) known.set(word, []);
    return (known.get(word)![from] ??= reader.read(from, word));
  }

  function follow(row: SparseRow<Multiset>, from: number): Move<number>[] {
    const moves: Move<number>[] = [];
    for (const target of row) {
      for (const { word, count } of target.weight) {
        for (const { state, weight } of read(from, word)) {
          moves.push([
            target.state + state * states,
            count === 1 ? weight : multisets.addMultiple([], count, "", weight),
          ]);
        }
      }
    }
    return moves;
  }

  const endings: Multiset[] = [];
  const readerOf = (pair: number): number => Math.floor(pair / states);
  return explore<number>(
    { alphabet, outputAlphabet: reader.outputAlphabet },
    {
      initial: reader.initial.flatMap(({ state, weight: before }) =>
        follow(writer.initial, state).map(([pair, weight]) => [pair, multisets.multiply(before, weight)] as const),
      ),
      key: (pair) => pair,
      letters: (pair) => writer.lettersFrom(pair % states),
      next: (pair, letter) => follow(writer.row(pair % states, letter), readerOf(pair)),
      final: (pair) =>
        follow([{ state: 0, weight: final[pair % states] }], readerOf(pair)).reduce(
          (sum, [last, weight]) =>
            multisets.add(sum, multisets.multiply(weight, (endings[readerOf(last)] ??= reader.final(readerOf(last))))),
          multisets.zero,
        ),
    },
    limits,
  );
}
