import type { Interruptible } from "@fstlearn/contracts";
import { Alphabet, piecesOf, RuleList, type Word } from "@fstlearn/words";
import { mapWeights, mapWords } from "../parts.js";
import { partsOver } from "../classes/letters.js";
import { Transducer, type Parts } from "../transducer.js";
import { isUnambiguous, spellInputs, spellOutputs } from "./text.js";

/** The symbols of both alphabets, those of `left` first. They are tokens unless both are characters. */
export function unionAlphabet(left: Alphabet, right: Alphabet): Alphabet {
  if (left.hasClasses || right.hasClasses) return left.cutBy(right, true);
  const symbols = [...left.symbols, ...right.symbols];
  const separator = left.separator ?? right.separator;
  return separator === undefined ? Alphabet.ofCharacters(symbols.join("")) : Alphabet.ofTokens(symbols, separator);
}

function relabel(machine: Transducer, alphabet: Alphabet, outputAlphabet: Alphabet | undefined): Parts {
  const from = machine.outputAlphabet;
  const recode = (word: Word): Word =>
    from!
      .symbolsOf(word)
      .map((symbol) => outputAlphabet!.letterOf(symbol))
      .join("");
  const recoded = from ? new Transducer(mapWeights(machine, (weight) => mapWords(weight, recode))) : machine;
  return { ...partsOver(recoded, alphabet), outputAlphabet };
}

/** Whether each text that `own` can read is cut into the same symbols once those of `other` are added. */
function cutsAlike(own: Alphabet, other: Alphabet): boolean {
  if (own.separator || other.separator) return own.separator === other.separator;
  const characters = new Set(own.symbols.join(""));
  return other.symbols.every(
    (symbol) => own.letterOf(symbol) || [...symbol].some((part) => !characters.has(part) && own.indexOf(part) < 0),
  );
}

/**
 * The alphabet over which two machines are added and compared: the union of theirs, unless they cut some text into
 * symbols differently. Then it is the characters of their symbols and separators.
 */
export function commonAlphabet(left: Alphabet, right: Alphabet): Alphabet {
  if (cutsAlike(left, right) && cutsAlike(right, left)) return unionAlphabet(left, right);
  const charactersOf = ({ symbols, separator = "", classes }: Alphabet): Alphabet => {
    const singles = new Set(symbols.filter((_, letter) => !classes[letter]).join("") + separator);
    return Alphabet.ofClasses([...singles, ...classes.filter((members) => members !== undefined)]);
  };
  return unionAlphabet(charactersOf(left), charactersOf(right));
}

/** The tokens of both, if a text of them stands for one sequence only. */
export function sharedTokens(left: Alphabet | undefined, right: Alphabet | undefined): Alphabet | undefined {
  const tokens = left && right && left.separator === right.separator ? unionAlphabet(left, right) : undefined;
  return tokens && isUnambiguous(tokens) ? tokens : undefined;
}

/**
 * The parts of two machines over the same alphabets, each of which does with a text what it did before. A machine has
 * no output for a text that it could not read.
 */
export function align(left: Transducer, right: Transducer, options: Interruptible = {}): [Parts, Parts] {
  const alphabet = commonAlphabet(left.alphabet, right.alphabet);
  const tokens = sharedTokens(left.outputAlphabet, right.outputAlphabet);
  function convert(given: Transducer): Parts {
    const machine = alphabet.separator === undefined ? spellInputs(given, options) : given;
    return relabel(tokens ? machine : spellOutputs(machine), alphabet, tokens);
  }
  const [first, second] = [convert(left), convert(right)];
  if (!left.rules && !right.rules) return [first, second];
  // Side by side, each class needs one list of rules for both.
  const lists = alphabet.symbols.map(() => new RuleList());
  const rules = lists.map((list) => list.rules);
  const shared = (parts: Parts): Parts => ({
    ...parts,
    rules,
    arcs: parts.arcs.map((arc) => {
      const rewrite = (word: Word): Word => lists[arc.letter].wordOf(piecesOf(word, parts.rules?.[arc.letter] ?? []));
      return alphabet.classes[arc.letter] ? { ...arc, weight: mapWords(arc.weight, rewrite) } : arc;
    }),
  });
  return [shared(first), shared(second)];
}
