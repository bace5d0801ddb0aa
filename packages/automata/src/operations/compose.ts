import { InputError } from "@fstlearn/algebra";
import { StepBudget } from "@fstlearn/contracts";
import { multisets } from "@fstlearn/multiset";
import { quote, UnknownSymbolError, type Alphabet } from "@fstlearn/words";
import { spellOutputs } from "../constructions/align.js";
import type { Transducer } from "../transducer.js";
import type { SearchLimits } from "../constructions/explore.js";
import { shortestExample, type Example } from "./questions/examples.js";
import { paidStep, type Residual } from "../constructions/residuals.js";
import { feed } from "../constructions/feed.js";
import { Lexer, STUCK } from "../constructions/lexer.js";
import { keepWords } from "../constructions/restrict.js";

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

/** About ten seconds of work. Only an output that doubles with each letter needs so many. */
const MAX_STEPS = 30_000_000;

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

/**
 * The machine that runs `first`, and then `second` on each of its outputs. Counts multiply. Tokens are matched by name
 * if both sides have the same separator; otherwise `second` reads the text of the output.
 */
export function compose(first: Transducer, second: Transducer, options: ComposeOptions = {}): Transducer {
  const { alphabet, outputAlphabet, initial, states } = second;
  const writer = first.outputAlphabet?.separator === alphabet.separator ? first : spellOutputs(first);
  const lexer = new Lexer(writer.outputAlphabet, alphabet);
  if (!options.dropUnreadable) checkReadable(writer, lexer, alphabet, options);

  const budget = new StepBudget(MAX_STEPS, options.checkpoint);
  /** A state of the reader is a state of `second`, plus `states` times one of the lexer. */
  function read(from: number, word: string, isLast = false): [row: Residual, offset: number] {
    const { letters, state } = lexer.read(Math.floor(from / states), word, isLast);
    const start = state === STUCK ? [] : [{ state: from % states, weight: multisets.one }];
    return [letters.reduce<Residual>((row, letter) => paidStep(second, row, letter, budget), start), state * states];
  }
  return feed(
    writer,
    {
      outputAlphabet,
      initial,
      read(from, word) {
        const [row, offset] = read(from, word);
        return offset === 0 ? row : row.map(({ state, weight }) => ({ state: state + offset, weight }));
      },
      final: (from) => second.finish(read(from, "", true)[0]),
    },
    options,
  );
}
