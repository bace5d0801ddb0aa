import type { Word } from "@fstlearn/words";
import { listed, type SourceMaker } from "../source.js";

/** Tables of several kinds are mixed, so it takes a few entries to hit the one that a frame is for. */
const ENTRIES_PER_TRIAL = 8;
/** Each frame that works costs a test for every entry. */
const MAX_WORKING_FRAMES = 3;
/** Frames are guessed from all pairs of so many punctuation marks. */
const MAX_MARKS = 6;

type Frame = readonly [before: Word, after: Word];

/**
 * Each entry of the code's tables, alone. A name is often looked up only inside a frame, as `amp` is in `&amp;`. So
 * likely frames are tried on a few entries, and one that makes an entry vanish from the output is tried on all.
 */
export const tables: SourceMaker = (material) => {
  const { random, code, letters } = material;
  const names = code.entries.filter(({ length }) => length > 1);
  const trials = new Map<Word, { frame: Frame; name: Word }>();
  const working = new Set<Frame>();

  const { next } = listed(function* () {
    const marks = ["", ...code.mentioned.filter((letter) => /\p{P}|\p{S}/u.test(letter)).slice(0, MAX_MARKS)];
    const guessed = marks.flatMap((before) => marks.map((after): Frame => [before, after])).slice(1);
    for (const frame of names.length > 0 ? [...code.frames, ...guessed] : []) {
      for (let trial = 0; trial < ENTRIES_PER_TRIAL; trial++) {
        const name = random.pick(names);
        trials.set(frame.join(name), { frame, name });
        yield frame.join(name);
      }
    }
    yield* code.entries;
    for (const frame of working) for (const name of names) yield frame.join(name);
    for (const name of names) yield material.recase(name);
  })(material);

  return {
    next,
    observe(input, output) {
      const trial = trials.get(input);
      if (trial && working.size < MAX_WORKING_FRAMES && !output.includes(letters.textOf(trial.name))) {
        working.add(trial.frame);
      }
    },
  };
};
