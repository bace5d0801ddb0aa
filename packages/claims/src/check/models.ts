import { LimitError } from "@fstlearn/algebra";
import type { Transducer } from "@fstlearn/automata";
import type { Outcome } from "@fstlearn/learner";
import { Alphabet } from "@fstlearn/words";
import type { Inquiry } from "../inquiry.js";
import type { Search } from "../search.js";
import type { Side } from "../side.js";
import type { ModelOf } from "./claims.js";

/** The alphabet, with the characters that a machine writes. */
function widened(alphabet: Alphabet, writer: Transducer): Alphabet {
  if (alphabet.separator !== undefined) return alphabet;
  if (alphabet.hasClasses || writer.alphabet.hasClasses) return Alphabet.unicode();
  const { initial, arcs, final } = writer.parts();
  const words = [...initial, ...arcs, ...final].flatMap(({ weight }) => weight.map(({ word }) => word));
  const written = words
    .map((word) => writer.outputAlphabet?.format(word) ?? word)
    .join(writer.outputAlphabet?.separator ?? "");
  return Alphabet.ofCharacters(alphabet.symbols.join("") + written.replace(/\p{Surrogate}/gu, ""));
}

/** The machines for the sides of some claims, each learned when a proof first needs it. */
export class Models {
  /** The last outcome for each side that was learned. */
  readonly outcomes = new Map<Side, Outcome<Transducer>>();
  private readonly known = new Map<string, Outcome<Transducer>>();
  private narrower: Alphabet | undefined;

  constructor(
    private readonly inquiry: Inquiry,
    private readonly search: Search,
  ) {}

  /** Throws a `LimitError` if learning gives up. */
  readonly modelOf: ModelOf = async (side, after) => {
    if (side.machine) return side.machine;
    const { inquiry, known } = this;
    const inputs = this.narrower ?? inquiry.learningAlphabet;
    const alphabet = after ? widened(inputs, after) : inputs;
    const key = JSON.stringify([inquiry.sides.indexOf(side), alphabet.symbols, alphabet.classes]);
    if (!known.has(key)) known.set(key, await inquiry.learn(side, alphabet, this.search));
    const outcome = known.get(key)!;
    this.outcomes.set(side, outcome);
    if (outcome.verdict === "gave-up") throw new LimitError(outcome.limit, outcome.reason);
    return outcome.model;
  };

  /** Has the machines learned over ASCII, unless they have been or an alphabet is given. Says whether that is new. */
  retreat(): boolean {
    const outcomes = [...this.outcomes.values()];
    if (this.narrower || this.inquiry.alphabet || outcomes.some(({ verdict }) => verdict === "gave-up")) return false;
    this.narrower = Alphabet.ascii();
    return true;
  }

  /** Has the machines learned again, from all the answers that are held by then. */
  forget(): void {
    this.known.clear();
  }
}
