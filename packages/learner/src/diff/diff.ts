import { LimitError, rationals, toFraction } from "@fstlearn/algebra";
import { compareTransducers, difference, Transducer, unionAlphabet, type CountedOutput } from "@fstlearn/automata";
import { Budget } from "@fstlearn/contracts";
import { Alphabet, compareWords } from "@fstlearn/words";
import { teacherOf } from "../answers.js";
import { learn } from "../learn.js";
import { checkCount, checkOptions, type LearnOptions } from "../options.js";
import type { Target } from "../targets.js";
import type { Outcome } from "../loop.js";
import { affordableLength, allWords } from "../testing/systematic.js";
import { distinctKinds, type Difference } from "./kinds.js";

/** Options of {@link diff}. Those of `learn` apply to each black box. */
export interface DiffOptions extends Omit<LearnOptions, "oracle" | "minimal"> {
  /** The most kinds of difference to list. The default is 5. */
  readonly maxDifferences?: number;
}

/** How two functions compare. */
export interface DiffResult {
  /**
   * `"different"` is certain. So is `"same"` for two machines; with a black box it rests on the tests in `learned`.
   * `"undecided"` means that a limit was hit, and no difference turned up.
   */
  readonly verdict: "same" | "different" | "undecided";
  /** One difference of each kind, shortest first, as the functions themselves answer. */
  readonly differences: readonly Difference[];
  /** The limit, if the comparison itself hit one. */
  readonly reason?: string;
  /** How learning went for each side that is a black box. */
  readonly learned: readonly [left: Outcome<Transducer> | undefined, right: Outcome<Transducer> | undefined];
}

const CANDIDATES_PER_KIND = 100;
const DIRECT_TESTS = 3000;
const MAX_DIRECT_LENGTH = 8;
const MAX_LISTED_OUTPUTS = 1000;

const symbolsOf = (alphabet: Alphabet, input: string): string[] => alphabet.symbolsOf(alphabet.parse(input));

/** A machine's first outputs; one more than the most that are listed shows that there are too many. */
function firstOutputs(machine: Transducer, symbols: readonly string[]): CountedOutput[] {
  const { alphabet } = machine;
  const outputs: CountedOutput[] = [];
  if (!symbols.every((symbol) => alphabet.letterOf(symbol))) return outputs;
  for (const counted of machine.lazyTally(symbols.join(alphabet.separator ?? ""))) {
    if (outputs.push(counted) > MAX_LISTED_OUTPUTS) break;
  }
  return outputs.sort((a, b) => compareWords(a.output, b.output));
}

async function outputsOf(target: Target, alphabet: Alphabet, inputs: readonly string[]): Promise<CountedOutput[][]> {
  if (target instanceof Transducer) return inputs.map((input) => firstOutputs(target, symbolsOf(alphabet, input)));
  const values = await teacherOf(target, alphabet).answer(inputs.map((input) => alphabet.parse(input)));
  return values.map((value) => value.map(({ word, count }) => ({ output: word, count })));
}

const sameOutputs = (left: readonly CountedOutput[], right: readonly CountedOutput[]): boolean =>
  left.length === right.length &&
  left.every(({ output, count }, i) => output === right[i].output && rationals.equals(count, right[i].count));

/** The inputs on which the targets themselves differ. `models` stand in for them where there are too many outputs. */
async function replay(
  targets: Target[],
  models: Transducer[],
  alphabet: Alphabet,
  inputs: string[],
): Promise<Difference[]> {
  const [lefts, rights] = await Promise.all(targets.map((target) => outputsOf(target, alphabet, inputs)));
  let gap: Transducer | undefined;
  return inputs.flatMap((input, i): Difference[] => {
    const [left, right] = [lefts[i], rights[i]];
    const isCut = [left, right].some(
      ({ length }, side) => length > MAX_LISTED_OUTPUTS && targets[side] instanceof Transducer,
    );
    if (!isCut) return sameOutputs(left, right) ? [] : [{ input, left, right }];
    if (!targets.every((target) => target instanceof Transducer)) return [];
    const [first] = (gap ??= difference(models[0], models[1])).lazyTally(input);
    const more = toFraction(first.count).numerator > 0n ? "left" : "right";
    const cut = { left: left.slice(0, MAX_LISTED_OUTPUTS), right: right.slice(0, MAX_LISTED_OUTPUTS) };
    return [{ input, ...cut, cutAt: { output: first.output, more } }];
  });
}

/** Inputs on which two machines differ, enough to hold several kinds. Comparing always ends, so time is not limited by default. */
function candidates([left, right]: Transducer[], kinds: number, options: DiffOptions): string[] | LimitError {
  const { checkpoint } = new Budget({ ...options, maxSeconds: options.maxSeconds ?? Infinity });
  try {
    const maxDifferences = kinds > 1 ? CANDIDATES_PER_KIND * kinds : 1;
    const comparison = compareTransducers(left, right, { seed: options.seed, checkpoint, maxDifferences });
    return comparison.verdict === "same" ? [] : comparison.differences.map(({ input }) => input);
  } catch (error) {
    if (error instanceof LimitError) return error;
    throw error;
  }
}

/**
 * Compares two functions, black boxes or machines. Black boxes are learned, over `options.alphabet` and the machines'
 * alphabets together; the machines are compared exactly; and each difference is replayed on the real functions.
 */
export async function diff(left: Target, right: Target, options: DiffOptions = {}): Promise<DiffResult> {
  checkOptions(options, ["maxDifferences"]);
  const { maxDifferences = 5, ...forLearning } = options;
  checkCount("the number of differences", maxDifferences);
  const targets = [left, right];
  const alphabets = targets.flatMap((target) => (target instanceof Transducer ? [target.alphabet] : []));
  if (options.alphabet !== undefined) alphabets.unshift(Alphabet.from(options.alphabet));
  const alphabet = alphabets.length > 0 ? alphabets.reduce(unionAlphabet) : Alphabet.ascii();
  const examples = [...(options.examples ?? [])];

  for (;;) {
    const learned: (Outcome<Transducer> | undefined)[] = [];
    for (const target of targets) {
      learned.push(
        target instanceof Transducer ? undefined : await learn(target, { ...forLearning, alphabet, examples }),
      );
    }
    const models = targets.map((target, side) => learned[side]?.model ?? (target as Transducer));
    const gaveUp = learned.some((outcome) => outcome?.verdict === "gave-up");
    const result = (verdict: DiffResult["verdict"], found: Difference[] = []): DiffResult => ({
      verdict,
      differences: distinctKinds(found, (input) => symbolsOf(alphabet, input), maxDifferences),
      learned: [learned[0], learned[1]],
    });
    if (options.signal?.aborted) return result("undecided");

    if (gaveUp) {
      const length = affordableLength(alphabet.size, DIRECT_TESTS, MAX_DIRECT_LENGTH);
      const inputs = [...allWords(alphabet.letters, Math.max(1, length))].map((word) => alphabet.format(word));
      const found = await replay(targets, models, alphabet, [...inputs, ...examples]);
      return result(found.length > 0 ? "different" : "undecided", found);
    }

    const inputs = candidates(models, maxDifferences, options);
    if (inputs instanceof LimitError) return { ...result("undecided"), reason: inputs.message };
    if (inputs.length === 0) return result("same");
    const found = await replay(targets, models, alphabet, inputs);
    if (found[0]?.input === inputs[0]) return result("different", found);
    // The machines differ where the functions do not, so one of them is wrong there, unless the replay was cut.
    if (examples.includes(inputs[0])) return result(found.length > 0 ? "different" : "undecided", found);
    examples.push(inputs[0]);
  }
}
