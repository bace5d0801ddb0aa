import { InputError } from "@fstlearn/algebra";
import { quote, UnknownSymbolError, type Alphabet } from "@fstlearn/words";
import { cutByImages } from "../classes/images.js";
import { sampleOf } from "../classes/instances.js";
import { sharedTokens } from "../constructions/align.js";
import type { SearchLimits } from "../constructions/explore.js";
import { feed } from "../constructions/feed.js";
import { Lexer, STUCK } from "../constructions/lexer.js";
import { readerOf } from "../constructions/reader.js";
import { keepWords } from "../constructions/restrict.js";
import { spellInputs, spellOutputs } from "../constructions/text.js";
import type { Transducer } from "../transducer.js";
import { composeClasses } from "./compose-classes.js";
import { shortestExample, type Example } from "./questions/examples.js";

/** Options of {@link compose}. */
export interface ComposeOptions extends SearchLimits {
  /** Whether outputs that the second machine cannot read are left out. By default they are an error. */
  readonly dropUnreadable?: boolean;
}

/** One machine gives an output that the next cannot read, so nothing is known about what that would make of it. */
export class UnreadableOutputError extends InputError {
  override name = "UnreadableOutputError";

  constructor(
    /** A shortest input with such an output. */
    readonly example: Example,
    /** The symbol that the next machine lacks. */
    readonly symbol: string,
  ) {
    const { input, output } = example;
    super(
      `${quote(input, 60)} gives ${quote(output, 60)}, whose symbol ${quote(symbol, 60)} the next machine cannot read`,
    );
  }
}

function missingSymbol(text: string, alphabet: Alphabet): string {
  try {
    alphabet.parse(text);
  } catch (error) {
    if (error instanceof UnknownSymbolError) return error.symbol;
  }
  // A token that is spelt like several of the alphabet's own.
  return text;
}

function checkReadable(writer: Transducer, lexer: Lexer, alphabet: Alphabet, options: SearchLimits): void {
  const unreadable = keepWords(
    writer,
    {
      next: (state, word) => lexer.read(state, word).state,
      accepts: (state) => lexer.read(state, "", true).state === STUCK,
    },
    options,
  );
  const example = shortestExample(unreadable, options);
  if (example) throw new UnreadableOutputError(example, missingSymbol(example.output, alphabet));
}

/** The machine that runs `first`, and then `second` on the text of each of its outputs. Counts multiply. */
export function compose(first: Transducer, second: Transducer, options: ComposeOptions = {}): Transducer {
  if (first.rules || second.alphabet.hasClasses) {
    const reader = spellInputs(second, options);
    const writer = cutByImages(spellOutputs(first), reader, options);
    const lexer = new Lexer(undefined, reader.alphabet);
    if (!options.dropUnreadable) checkReadable(sampleOf(writer), lexer, reader.alphabet, options);
    return composeClasses(writer, reader, options);
  }
  const { alphabet } = second;
  // Tokens that would be cut from the text unchanged are matched by name, which takes fewer states.
  const writer = sharedTokens(first.outputAlphabet, alphabet) ? first : spellOutputs(first);
  const lexer = new Lexer(writer.outputAlphabet, alphabet);
  if (!options.dropUnreadable) checkReadable(writer, lexer, alphabet, options);
  return feed(writer, readerOf(second, lexer, options.checkpoint), options);
}
