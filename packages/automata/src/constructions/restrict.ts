import { multisets } from "@fstlearn/multiset";
import { applyRule } from "@fstlearn/words";
import { cutByImages } from "../classes/images.js";
import { GenericInstance } from "../classes/instances.js";
import { cutBy, joinLetters } from "../classes/letters.js";
import type { Transducer } from "../transducer.js";
import { explore, type SearchLimits } from "./explore.js";
import { overWords, type Filter, type Pattern } from "./pattern.js";
import { feed } from "./feed.js";

/** As {@link restrictInputs}, with a pattern that reads words rather than their text. */
export function keepInputs(transducer: Transducer, filter: Filter, limits?: SearchLimits): Transducer {
  const { alphabet, initial, final } = transducer;
  return explore<readonly [state: number, filterState: number]>(
    transducer,
    {
      initial: initial.map(({ state, weight }) => [[state, 0], weight]),
      key: ([state, at]) => state + at * transducer.states,
      letters: ([state]) => transducer.lettersFrom(state),
      next([from, at], letter) {
        const next = filter.next(at, alphabet.letters[letter]);
        return next === undefined
          ? []
          : transducer.row(from, letter).map(({ state, weight }) => [[state, next], weight]);
      },
      final: ([state, at]) => (filter.accepts(at) ? final[state] : multisets.zero),
    },
    limits,
  );
}

/** The machine that answers as `transducer` does where the input's text matches, and has no output elsewhere. */
export function restrictInputs(transducer: Transducer, pattern: Pattern, limits?: SearchLimits): Transducer {
  const machine = transducer.alphabet.hasClasses ? cutBy(transducer, pattern.alphabet) : transducer;
  return joinLetters(keepInputs(machine, overWords(pattern, machine.alphabet), limits));
}

/** As {@link restrictOutputs}, with a pattern that reads words rather than their text. */
export function keepWords(transducer: Transducer, filter: Filter, limits?: SearchLimits): Transducer {
  return feed(
    transducer,
    {
      outputAlphabet: transducer.outputAlphabet,
      initial: [{ state: 0, weight: multisets.one }],
      read(from, word) {
        const state = filter.next(from, word);
        return state === undefined ? [] : [{ state, weight: multisets.term(word) }];
      },
      final: (state) => (filter.accepts(state) ? multisets.one : multisets.zero),
    },
    limits,
  );
}

/** The machine that keeps only the outputs whose text matches, each with its count. */
export function restrictOutputs(transducer: Transducer, pattern: Pattern, limits: SearchLimits = {}): Transducer {
  if (!transducer.rules) return keepWords(transducer, overWords(pattern, transducer.outputAlphabet), limits);
  const instance = new GenericInstance(cutByImages(transducer, pattern, limits), 1);
  const spell = (letter: string): string => {
    const meaning = instance.fresh.meanings.get(letter);
    return meaning ? applyRule(meaning.rule, meaning.symbol.codePointAt(0)!) : letter;
  };
  const next: Filter["next"] = (state, word) => pattern.next(state, Array.from(word, spell).join(""));
  return joinLetters(instance.restore(keepWords(instance.machine, { next, accepts: pattern.accepts }, limits))!);
}
