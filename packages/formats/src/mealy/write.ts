import { spelledOut, trim, type Transducer } from "@fstlearn/automata";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { quote } from "@fstlearn/words";
import { checkMachine, FormatError } from "../errors.js";
import { outputSymbols } from "../text.js";

const notMealy = (why: string): FormatError => new FormatError(`this is not a Mealy machine: ${why}`);
const isSilent = (weight: Multiset): boolean => multisets.equals(weight, multisets.one);

/** A symbol as it stands in a label. Readers split at the first slash, trim blanks, and break lines. */
function escaped(symbol: string, side: "input" | "output"): string {
  if (symbol !== symbol.trim() || /[\p{Cc}\p{Cs}]/u.test(symbol) || (side === "input" && symbol.includes("/"))) {
    throw new FormatError(`a Mealy machine in DOT cannot hold the ${side} symbol ${quote(symbol, 60)}`);
  }
  return symbol.replace(/["\\]/g, "\\$&");
}

/**
 * A Mealy machine as DOT that LearnLib, AALpy and {@link readMealy} load. The machine must have one start, write at most
 * one symbol for each input symbol, and be able to stop in every state; it need not be deterministic.
 */
export function writeMealy(transducer: Transducer): string {
  checkMachine(transducer, "transducer");
  const machine = spelledOut(trim(transducer), "a Mealy machine has an arc for each character");
  const { alphabet, outputAlphabet, initial, final } = machine;
  if (initial.length !== 1 || !isSilent(initial[0].weight))
    throw notMealy("it must have one start, which writes nothing");
  if (!final.every(isSilent)) throw notMealy("it must be able to stop in every state, writing nothing more");

  const lines = final.map((_, state) => `s${state} [shape="circle" label="s${state}"];`);
  for (const { from, letter, to, weight } of machine.arcs()) {
    const input = alphabet.symbols[letter];
    for (const { word, count } of weight) {
      const [output = "", ...more] = outputSymbols(word, outputAlphabet);
      if (more.length > 0) throw notMealy(`on ${quote(input, 60)} it writes ${more.length + 1} symbols at once`);
      if (count !== 1) throw notMealy(`on ${quote(input, 60)} it writes an output whose count is not 1`);
      lines.push(`s${from} -> s${to} [label="${escaped(input, "input")}/${escaped(output, "output")}"];`);
    }
  }
  lines.push('__start0 [label="" shape="none"];', `__start0 -> s${initial[0].state};`);
  return `digraph mealy {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}
