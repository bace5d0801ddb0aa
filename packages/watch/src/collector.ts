import type { Clues, PatternClue } from "@fstlearn/contracts";

/**
 * What code does with a value: searches text for it or compares text with it, looks text up among its keys or among its
 * members, makes a pattern of it, measures text against it, or only calls it. Without a role it may be anything.
 */
export type Role = "needle" | "keys" | "members" | "pattern" | "length" | "callee" | undefined;

/** A string so short gives nothing away, whatever its role. */
export const HARMLESS_LENGTH = 2;

/** Of each kind. Tables may be whole dictionaries; more of the others would only be data that was mistaken for code. */
const MOST = { strings: 100_000, others: 2000 };

function add<T>(set: Set<T>, item: T, most: number): void {
  if (set.size < most) set.add(item);
}

/** Gathers clues by their role, each once. */
export class Collector {
  private readonly needles = new Set<string>();
  private readonly patterns = new Map<string, PatternClue>();
  private readonly entries = new Set<string>();
  private readonly numbers = new Set<number>();
  private readonly lengths = new Set<number>();
  private readonly literals = new Set<string>();

  constructor(
    /** Whether a string can be part of an input. Dropping the others early leaves room in a large table. */
    private readonly isWanted: (text: string) => boolean = () => true,
  ) {}

  /** How many clues there are. */
  get size(): number {
    return [this.needles, this.patterns, this.entries, this.lengths].reduce((sum, { size }) => sum + size, 0);
  }

  addString(text: string, role: Role): void {
    if (role === "pattern") this.addPattern({ source: text, flags: "" });
    else if (role === "needle") add(this.needles, text, MOST.others);
    else if (this.isWanted(text)) add(role === "members" ? this.entries : this.literals, text, MOST.strings);
  }

  addPattern({ source, flags }: PatternClue): void {
    if (this.patterns.size < MOST.others) this.patterns.set(`${flags}/${source}`, { source, flags });
  }

  addNumber(number: number, role: Role): void {
    if (Number.isSafeInteger(number)) add(role === "length" ? this.lengths : this.numbers, number, MOST.others);
  }

  /** Adds what a piece of code, or a search at run time, says. */
  addAll({
    needles = [],
    patterns = [],
    entries = [],
    numbers = [],
    lengths = [],
    literals = [],
  }: Partial<Clues>): void {
    for (const text of needles) this.addString(text, "needle");
    for (const pattern of patterns) this.addPattern(pattern);
    for (const text of entries) this.addString(text, "members");
    for (const number of numbers) this.addNumber(number, undefined);
    for (const number of lengths) this.addNumber(number, "length");
    for (const text of literals) this.addString(text, undefined);
  }

  clues(): Omit<Clues, "guards" | "inputs"> {
    const { needles, patterns, entries, numbers, lengths, literals } = this;
    return {
      needles: [...needles],
      patterns: [...patterns.values()],
      entries: [...entries],
      numbers: [...numbers],
      lengths: [...lengths],
      literals: [...literals].filter((text) => !needles.has(text) && !entries.has(text)),
    };
  }
}
