import { CharSet } from "@fstlearn/words";

/** Why characters are left out of a machine. */
export type AsideReason = "states" | "normalization" | "failure" | "halves" | "limit";

/** Characters that a machine does not read. */
export interface SetAside {
  /** The characters. */
  readonly characters: CharSet;
  /**
   * They kept adding states; the function normalises them; it throws or crashes on them; it cuts their surrogate pairs;
   * or a limit was hit before they were learned.
   */
  readonly reason: AsideReason;
}

/** Characters of one general category tend to be treated alike. */
const CATEGORIES = "Lu Ll Lt Lm Lo M Nd Nl No P Sm Sc Sk So Z Cc Cf Cn Co"
  .split(" ")
  .map((name) => new RegExp(`\\p{${name}}`, "u"));
/**
 * When a category has taken so many representatives, the rest of it would take more. A script's digraphs need a few dozen.
 * No rule is about one unassigned character, and one that runs away counts as several.
 */
const STRIKES = { most: 48, unassigned: 16, runaway: 16 };

/** The characters that are to be learned, as some are set aside. */
export class Scope {
  readonly setAside: SetAside[] = [];
  private readonly strikes = new Map<RegExp, number>();

  constructor(
    public characters: CharSet,
    /** These are never set aside. */
    private readonly floor: CharSet,
  ) {}

  /** Whether a character is still to be learned, and could be done without. */
  maySetAside(character: string): boolean {
    const code = character.codePointAt(0)!;
    return this.characters.has(code) && !this.floor.has(code);
  }

  /** Sets characters aside. */
  remove(given: CharSet, reason: AsideReason): void {
    const characters = given.intersect(this.characters).minus(this.floor);
    if (characters.size === 0) return;
    this.characters = this.characters.minus(characters);
    const at = this.setAside.findIndex((earlier) => earlier.reason === reason);
    if (at < 0) this.setAside.push({ characters, reason });
    else this.setAside[at] = { characters: characters.union(this.setAside[at].characters), reason };
  }

  /** Counts new representatives, and sets aside a category that has had too many. Those that ran away go at once. */
  strike(characters: readonly string[], ranAway = false): void {
    if (ranAway) this.remove(CharSet.of(characters.join("")), "states");
    for (const character of characters) {
      const category = CATEGORIES.find((pattern) => pattern.test(character))!;
      const weight = ranAway ? STRIKES.runaway : /[\p{Cn}\p{Co}]/u.test(character) ? STRIKES.unassigned : 1;
      if (this.strikes.set(category, (this.strikes.get(category) ?? 0) + weight).get(category)! >= STRIKES.most)
        this.removeLike([character]);
    }
  }

  /** Sets aside the categories of these characters, which keep adding states. */
  removeLike(characters: readonly string[]): void {
    const categories = CATEGORIES.filter((pattern) => characters.some((character) => pattern.test(character)));
    this.remove(
      this.characters.matching({ source: `[${categories.map(({ source }) => source).join("")}]`, flags: "" }),
      "states",
    );
  }
}
