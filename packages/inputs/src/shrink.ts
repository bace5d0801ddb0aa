import type { Word } from "@fstlearn/words";
import type { Letters } from "./letters.js";

/** Tells, for each word, whether it still shows the fault. */
export type FaultTest = (words: readonly Word[]) => Promise<readonly boolean[]>;

/** The most cuts of one size that are tried. A word that keeps more pieces than this needs its length, not each piece. */
const MAX_CUTS = 32;
/** Past this length, only making all letters plain at once is worth its queries. */
const MAX_SIMPLIFIED = 24;

async function firstFailing(candidates: readonly Word[], fails: FaultTest): Promise<Word | undefined> {
  const words = [...new Set(candidates)];
  return words.length === 0 ? undefined : words[(await fails(words)).indexOf(true)];
}

/** Deletes runs of letters, long ones first, while the fault stays. It takes about log² n rounds for n letters. */
export async function shorten(word: Word, fails: FaultTest): Promise<Word> {
  let letters = [...word];
  for (let run = letters.length; run > 0;) {
    const last = letters.length - run;
    // In a short word, a token may start anywhere.
    const step = last < MAX_CUTS ? 1 : Math.max(run, Math.ceil(last / MAX_CUTS));
    const starts = Array.from({ length: Math.floor(last / step) + 1 }, (_, i) => last - i * step).concat(0);
    const shorter = await firstFailing(
      starts.map((start) => letters.toSpliced(start, run).join("")),
      fails,
    );
    if (shorter !== undefined) run = Math.min(run, (letters = [...shorter]).length);
    else run = run > 4 ? Math.ceil(run / 2) : run - 1;
  }
  return letters.join("");
}

/** A short word that still shows the fault, with the plainest letters that will do. */
export async function shrink(word: Word, fails: FaultTest, available: Letters): Promise<Word> {
  const plain = [...new Set([available.plain[0], ...[..."A0 "].flatMap((text) => available.wordOf(text) || [])])];
  const rank = (letter: Word): number => (plain.includes(letter) ? plain.indexOf(letter) : plain.length);
  for (word = await shorten(word, fails); ;) {
    const letters = [...word];
    const plainer = (letter: Word): Word[] => {
      const lower = available.wordOf(available.textOf(letter).toLowerCase());
      const isLowered = lower && lower !== letter && lower.length === letter.length && !plain.includes(letter);
      return [...plain.slice(0, rank(letter)), ...(isLowered ? [lower] : [])];
    };
    const everywhere = [...new Set(letters)]
      .slice(0, MAX_SIMPLIFIED)
      .flatMap((letter) => plainer(letter).map((other) => word.replaceAll(letter, () => other)));
    const once = letters.length > MAX_SIMPLIFIED ? [] : letters;
    const simpler = await firstFailing(
      [
        ...(letters.some((letter) => letter !== plain[0]) ? [plain[0].repeat(letters.length)] : []),
        ...everywhere,
        ...once.flatMap((letter, at) => plainer(letter).map((other) => letters.with(at, other).join(""))),
      ],
      fails,
    );
    if (simpler === undefined) return shorten(word, fails);
    word = simpler;
  }
}
