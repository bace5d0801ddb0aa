import type { Interruptible, StringFunction, Survey, SurveyRequest } from "@fstlearn/contracts";
import { Finder } from "@fstlearn/inputs";
import { CharSet, Alphabet, type Word } from "@fstlearn/words";
import { Reached } from "./coverage.js";
import { Inspector } from "./inspector.js";
import { Watcher } from "./watcher.js";

const BATCH = { first: 16, most: 1024 };
const INPUTS = {
  /** A function that does I/O may be slow or paid for, and these calls pass by its journal. They show what it runs. */
  withOutlets: 48,
  /** The first inputs reach what any input would, so there is no need to know which one did. */
  untraced: 500,
  /** So many without a new branch or clue end the survey. Then the rest is likely to be out of reach. */
  patience: 5000,
  most: 40_000,
};
/** New clues make a new finder, which spells all the tables again. */
const MAX_FINDERS = 8;

/**
 * The engine shows a function's branches only once in a process, so the last few surveys are kept, by the hash of the
 * code and data. Otherwise a second run with the same seed would be steered differently.
 */
const earlier = new Map<string, Survey>();
const MAX_KEPT = 16;

/** The engine has one set of counters, so surveys take turns. */
let previous: Promise<unknown> = Promise.resolve();

/** A function that is yet to be loaded. The engine shows no branches in code that it compiled before watching began. */
export interface Unloaded {
  /** Loads it. */
  load(): Promise<StringFunction>;
}

/**
 * Runs a function under observation, makes more inputs from what was seen, and repeats while that reaches new code.
 * Afterwards the process is as it was.
 */
export function survey(
  target: StringFunction | Unloaded,
  request: SurveyRequest,
  options: Interruptible = {},
): Promise<Survey> {
  const result = previous.then(async () => {
    const { symbols, separator, characters } = request.alphabet ?? {};
    const alphabet = characters
      ? Alphabet.ofClasses([CharSet.parse(characters)])
      : symbols && (separator === undefined ? Alphabet.from(symbols) : Alphabet.ofTokens(symbols, separator));
    const inspector = Inspector.open();
    try {
      const reached = inspector?.startCoverage() ? new Reached(inspector) : undefined;
      const fn = typeof target === "function" ? target : await target.load();
      // What ran while it loaded was reached by no input.
      if (reached) inspector!.takeCoverage();
      const isWanted = (text: string): boolean => !alphabet || alphabet.tryParse(text) !== undefined;
      const watcher = new Watcher(fn, { inspector, reached, isWanted, readings: new Map() });
      return await explore(watcher, alphabet, request, options);
    } finally {
      inspector?.close();
    }
  });
  previous = result.catch(() => {});
  return result;
}

async function explore(
  watcher: Watcher,
  alphabet: Alphabet | undefined,
  request: SurveyRequest,
  { checkpoint }: Interruptible,
): Promise<Survey> {
  const { seed, examples, maxInputs } = request;
  const asked = new Set<Word>();
  let finder = new Finder({ alphabet, seed, examples });
  let [finders, clueCount, lastFind] = [1, -1, 0];
  let key: string | undefined;

  for (let size = BATCH.first; ; size = Math.min(2 * size, BATCH.most)) {
    checkpoint?.();
    const { letters } = finder.material;
    const words = finder.batch(Math.min(size, maxInputs - asked.size), (word) => !asked.has(word));
    // Of the inputs that reach new code, the shortest is found first.
    for (const word of words.sort((a, b) => a.length - b.length)) asked.add(word);
    const kept = watcher.telling.length;
    const { answers, isNew } = await watcher.run(words.map(letters.textOf), asked.size > INPUTS.untraced);
    answers.forEach((answer, i) => {
      const outputs: unknown[] = Array.isArray(answer) ? answer : [answer];
      finder.observe(words[i], typeof outputs[0] === "string" ? outputs[0] : undefined, outputs.length);
    });
    for (const input of watcher.telling.slice(kept)) finder.material.keep(letters.wordOf(input)!);
    finder.lengthen();

    const { hasOutlets, hash } = watcher.walk;
    const isSealed = watcher.walk.isSealed && !request.isRecorded;
    key ??= JSON.stringify([request, hash]);
    const hasNewClues = watcher.clueCount > clueCount && finders < MAX_FINDERS;
    if (isNew || hasNewClues) lastFind = asked.size;
    const { clues, coverage } = watcher.findings(isSealed);
    if (coverage?.opaqueFunctions && earlier.has(key)) return earlier.get(key)!;
    const isExhausted = !coverage?.unreached.length && asked.size > INPUTS.untraced;
    const most = Math.min(maxInputs, hasOutlets ? INPUTS.withOutlets : INPUTS.most);
    const isDone = isExhausted || asked.size >= Math.min(most, lastFind + INPUTS.patience);
    if (isDone || watcher.isOutOfTime || (words.length === 0 && finder.isAtFullReach)) {
      const result = { clues, coverage, isSealed };
      if (earlier.set(key, result).size > MAX_KEPT) earlier.delete(earlier.keys().next().value!);
      return result;
    }
    if (hasNewClues) {
      [clueCount, finders] = [watcher.clueCount, finders + 1];
      finder = finder.withClues({ clues });
    }
  }
}
