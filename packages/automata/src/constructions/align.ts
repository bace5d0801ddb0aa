import { multisets, type Multiset } from "@fstlearn/multiset";
import { Alphabet, type Word } from "@fstlearn/words";
import type { Entry } from "../automaton.js";
import { mapWeights } from "../parts.js";
import { Transducer, type Parts } from "../transducer.js";

/** The symbols of both alphabets, those of `left` first. They are tokens unless both are characters. */
export function unionAlphabet(left: Alphabet, right: Alphabet): Alphabet {
  const symbols = [...left.symbols, ...right.symbols];
  const separator = left.separator ?? right.separator;
  return separator === undefined ? Alphabet.ofCharacters(symbols.join("")) : Alphabet.ofTokens(symbols, separator);
}

function mapWords(value: Multiset, map: (word: Word) => Word): Multiset {
  return multisets.collect(value.map(({ word, count }) => ({ word: map(word), count })));
}

function relabel(machine: Transducer, alphabet: Alphabet, outputAlphabet: Alphabet | undefined): Parts {
  const from = machine.outputAlphabet;
  const letters = machine.alphabet.symbols.map((symbol) => alphabet.indexOf(symbol));
  const recode = (word: Word): Word =>
    from!
      .symbolsOf(word)
      .map((symbol) => outputAlphabet!.letterOf(symbol))
      .join("");
  const parts = from ? mapWeights(machine, (weight) => mapWords(weight, recode)) : machine.parts();
  const arcs = parts.arcs.map((arc) => ({ ...arc, letter: letters[arc.letter] }));
  return { ...parts, alphabet, outputAlphabet, arcs };
}

/**
 * The same function with plain text for outputs. A separator stands only between tokens, so each state is doubled: the
 * second copy is for when something has been written.
 */
export function spellOutputs(machine: Transducer): Transducer {
  const { outputAlphabet: tokens, states, alphabet } = machine;
  if (!tokens) return machine;
  const write = (hasWritten: boolean, { state, weight }: Entry<Multiset>): Entry<Multiset>[] =>
    weight.map(({ word, count }) => ({
      state: state + (hasWritten || word ? states : 0),
      weight: multisets.term((hasWritten && word ? (tokens.separator ?? "") : "") + tokens.format(word), count),
    }));
  const copies = [0, states];
  const { initial, arcs, final } = machine.parts();
  return new Transducer({
    alphabet,
    states: 2 * states,
    initial: initial.flatMap((entry) => write(false, entry)),
    arcs: copies.flatMap((offset) =>
      arcs.flatMap(({ from, letter, to, weight }) =>
        write(offset > 0, { state: to, weight }).map(({ state, weight }) => ({
          from: from + offset,
          letter,
          to: state,
          weight,
        })),
      ),
    ),
    final: copies.flatMap((offset) =>
      final.flatMap((entry) => write(offset > 0, entry).map(({ weight }) => ({ state: entry.state + offset, weight }))),
    ),
  });
}

/**
 * The parts of two machines over the same alphabets, with symbols matched by name. A machine has no output for an input that holds a
 * symbol it did not know. Outputs stay tokens only if both machines write tokens with the same separator.
 */
export function align(left: Transducer, right: Transducer): [Parts, Parts] {
  const alphabet = unionAlphabet(left.alphabet, right.alphabet);
  const [a, b] = [left.outputAlphabet, right.outputAlphabet];
  const tokens = a && b && a.separator === b.separator ? unionAlphabet(a, b) : undefined;
  const convert = (machine: Transducer): Parts => relabel(tokens ? machine : spellOutputs(machine), alphabet, tokens);
  return [convert(left), convert(right)];
}
