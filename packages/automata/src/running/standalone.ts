// What an exported module runs. tools/bundle-runtime.mjs turns this file and its imports into text.
import { LimitError } from "@fstlearn/algebra";
import { UnknownSymbolError, type Alphabet } from "@fstlearn/words";
import type { Transducer } from "../transducer.js";
import { Engine, MAX_OUTPUTS } from "./engine.js";
import type { Tables } from "./tables.js";

export { Alphabet, CharSet, loadRule } from "@fstlearn/words";

/** `Transducer.apply`, with only the language's own errors. */
export function applier(tables: Tables, alphabet: Alphabet, outputAlphabet?: Alphabet): Transducer["apply"] {
  const engine = new Engine(tables, alphabet);
  return (input, maxOutputs = MAX_OUTPUTS) => {
    if (typeof input !== "string") throw new TypeError(`an input is a string, not of type ${typeof input}`);
    try {
      engine.loadText(input);
      const total = engine.solve(maxOutputs) ? engine.total() : Infinity;
      if (Number.isNaN(total)) throw new RangeError("an output of this input has a negative or fractional count");
      if (total > maxOutputs) throw new RangeError(`this input has more than ${maxOutputs} outputs`);
      return outputAlphabet ? engine.words().map((word) => outputAlphabet.format(word)) : engine.words();
    } catch (cause) {
      if (!(cause instanceof UnknownSymbolError))
        throw cause instanceof LimitError ? new RangeError(cause.message) : cause;
      throw new RangeError(`the symbol ${JSON.stringify(cause.symbol)} is not in the alphabet`, { cause });
    }
  };
}
