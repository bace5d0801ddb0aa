import { LimitError } from "@fstlearn/algebra";
import { mapPieces, Transducer, trim, type Arc } from "@fstlearn/automata";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { Alphabet, CharSet, COPY, type Piece } from "@fstlearn/words";
import { FormatError } from "../errors.js";
import { checkSize } from "../size.js";
import { separatedTokens } from "../text.js";
import { IDENTITY, UNKNOWN, type Dialect } from "./dialects.js";
import { foldEpsilons, MAX_ARCS, NO_LETTER } from "./epsilon.js";
import { checkNamed, DialectError, evidentDialect, OTHER, readLabels, SAME, type Label } from "./labels.js";
import { faultAt, parseLines, type AttLines } from "./lines.js";

/** Options of {@link readAtt}. */
export interface AttReadOptions {
  /** The tool that wrote the text. A symbol table means OpenFst; without one, the text nearly always shows it. */
  readonly dialect?: Dialect;
  /** The text of OpenFst's symbol table. */
  readonly symbols?: string;
  /** The table of the output side, if that has its own. */
  readonly outputSymbols?: string;
  /** The symbols that identity and unknown stand for, less those in the file. By default, all characters, as a class. */
  readonly alphabet?: Iterable<string>;
  /** Read a machine with costs as if it had none, instead of refusing it. */
  readonly dropCosts?: boolean;
}

/** An arc writes any other symbol. Over a given `alphabet`, the text can still be read. */
export class UnknownOutputError extends FormatError {
  override name = "UnknownOutputError";
}

/**
 * Reads AT&T text from foma, HFST or OpenFst. Each path counts once, and arcs that read nothing are folded in. Throws
 * `FormatError` for whatever a transducer cannot keep: costs, flag diacritics, and cycles that read nothing.
 */
export function readAtt(text: string, options: AttReadOptions = {}): Transducer {
  const { symbols, outputSymbols = symbols } = options;
  const lines = parseLines(text, options.dropCosts ?? false);
  const known = options.dialect ?? (symbols === undefined ? evidentDialect(lines) : "openfst");
  if (symbols === undefined) checkNamed(lines, known);
  const dialect = known ?? (lines.hasCosts ? "hfst" : "foma");
  if (lines.finals.size === 0 && lines.arcs.some(({ from }) => from !== lines.first)) {
    throw new FormatError("no state is final, so the text seems to be cut short");
  }

  const inputs = readLabels(lines.arcs, "input", dialect, symbols);
  const outputs = readLabels(lines.arcs, "output", dialect, outputSymbols);
  const { alphabet, outputAlphabet, others } = alphabetsOf(inputs, outputs, dialect, options.alphabet);
  const othersLetter = alphabet.classes.findIndex(Boolean);
  const weights = new Map<string, Multiset>();
  const arcs: Arc<Multiset>[] = [];

  lines.arcs.forEach(({ line, from, to }, index) => {
    if (outputs[index] === OTHER && othersLetter >= 0) {
      throw new UnknownOutputError(`line ${line}: ${UNKNOWN} as an output stands for over a million outputs`);
    }
    for (const [input, output] of expand(inputs[index], outputs[index], others, line)) {
      if (!weights.has(output)) weights.set(output, multisets.term(outputAlphabet?.letterOf(output) ?? output));
      if (
        arcs.push({
          from,
          letter: input === "" ? NO_LETTER : alphabet.indexOf(input),
          to,
          weight: weights.get(output)!,
        }) > MAX_ARCS
      ) {
        throw new LimitError("size", `line ${line}: the machine is over the limit of ${MAX_ARCS} arcs`);
      }
    }
  });
  const machine = { start: startOf(lines, known), arcs, finals: lines.finals };
  const parts = foldEpsilons(machine, (word) => outputAlphabet?.format(word) ?? word);
  checkSize(parts.states, alphabet.size);
  let transducer = new Transducer({ ...parts, alphabet, outputAlphabet });
  if (othersLetter >= 0) {
    // One member has stood for the class. The file does not mention it, so where it is written, it was copied.
    const copying = (word: string): Piece[] =>
      word.split(others[0]).flatMap((text, i) => (i > 0 ? [COPY, text] : text));
    transducer = new Transducer(mapPieces(transducer.parts(), copying));
  }
  // Folding leaves the states that were entered only by ε-arcs unreachable.
  return inputs.includes("") ? trim(transducer) : transducer;
}

function startOf({ first, arcs, finals }: AttLines, dialect: Dialect | undefined): number {
  if (first === 0 || dialect === "openfst") return first;
  const hasStateZero = finals.has(0) || arcs.some(({ from }) => from === 0);
  if (dialect && hasStateZero) return 0;
  if (dialect) throw new FormatError(`${dialect} starts in state 0, which has no line`);
  if (!hasStateZero) return first;
  throw new DialectError(`the start state is 0 for foma and HFST, but for OpenFst it is the first line's, ${first}`);
}

/** The pairs of symbols that an arc stands for. */
function* expand(input: Label, output: Label, others: readonly string[], line: number): Generator<[string, string]> {
  if ((input === SAME) !== (output === SAME)) throw faultAt(line, `${IDENTITY} must be on both sides of an arc`);
  for (const read of typeof input === "string" ? [input] : others) {
    if (output !== OTHER) yield [read, output === SAME ? read : output];
    else for (const written of others) if (written !== read) yield [read, written];
  }
}

const isCharacter = (symbol: string): boolean => [...symbol].length === 1;
const symbolsOf = (labels: ReadonlySet<Label>): string[] =>
  [...labels].filter((label): label is string => typeof label === "string" && label !== "").sort();

/** The two alphabets, and the symbols that the wildcards stand for. */
function alphabetsOf(
  inputLabels: readonly Label[],
  outputLabels: readonly Label[],
  dialect: Dialect,
  range?: Iterable<string>,
): { alphabet: Alphabet; outputAlphabet?: Alphabet; others: string[] } {
  const [read, written] = [new Set(inputLabels), new Set(outputLabels)];
  const isWild = (labels: ReadonlySet<Label>): boolean => labels.has(SAME) || labels.has(OTHER);
  if (!range && (isWild(read) || isWild(written) || symbolsOf(read).length === 0)) {
    const named = symbolsOf(new Set([...read, ...written]));
    // No class holds a part of a token. Such a part is a letter, with the arcs of the class.
    const parts = [...new Set(named.join(""))].filter((part) => !read.has(part) && !written.has(part));
    const alphabet = Alphabet.ofClasses([...named, ...parts, CharSet.all.minus(CharSet.of(named.join("")))]);
    return { alphabet, others: [alphabet.symbols.at(-1)!, ...parts] };
  }
  const others = [...new Set(range)].filter((symbol) => !read.has(symbol) && !written.has(symbol));
  const inputs = symbolsOf(isWild(read) ? new Set([...read, ...written, ...others]) : read);
  const outputs = symbolsOf(isWild(written) ? new Set([...written, ...others]) : written);
  if (inputs.length === 0) inputs.push(...range!);

  if (dialect === "openfst") {
    const alphabet = inputs.every(isCharacter) ? Alphabet.from(inputs) : separatedTokens(inputs);
    return { alphabet, outputAlphabet: outputs.every(isCharacter) ? undefined : separatedTokens(outputs), others };
  }
  // flookup splits its input into the longest symbols of either side, so one that is only written can still be read.
  if (dialect === "foma") inputs.push(...outputs.filter((symbol) => [...symbol].every((part) => read.has(part))));
  return { alphabet: inputs.every(isCharacter) ? Alphabet.from(inputs) : Alphabet.ofTokens(inputs, ""), others };
}
