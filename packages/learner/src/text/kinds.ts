import { LimitError } from "@fstlearn/algebra";
import { CharSet, keyOfRule, type Piece } from "@fstlearn/words";
import { Kind, type Fact } from "./kind.js";
import type { Paths } from "./paths.js";
import { readingOf } from "./readings.js";

/** Each is a class of the machine, and a rival to tell the others from. */
const MAX_KINDS = 2000;
/** So many characters in a row whose table entries read alike follow a rule. Fewer do so by chance. */
const RUN_FOR_A_RULE = 6;
/** A character that fits none of the most used kinds is cheaper to solve than to try on all. */
const MAX_CANDIDATES = 200;

/** The kinds that are known for one hypothesis, and the guess at which a character is of. */
export class Kinds {
  /** The kind of each character whose matrix is known exactly. */
  readonly exact = new Map<number, Kind>();
  /** Those characters. */
  solved = CharSet.none;
  private readonly byKey = new Map<string, Kind>();
  /** The most recently used first. */
  private readonly closed: Kind[] = [];
  private readonly open: Kind[] = [];
  private run: { kind?: Kind; readings: string[]; codes: number[] } = { readings: [], codes: [] };

  constructor(private readonly paths: Paths) {
    for (const symbol of paths.machine.alphabet.symbols) this.addExact(symbol);
    const sizes = new Map<Kind, number>();
    for (const kind of this.exact.values()) sizes.set(kind, (sizes.get(kind) ?? 0) + 1);
    for (const list of [this.closed, this.open]) {
      const sizeOf = ({ exemplar }: Kind): number => sizes.get(this.exact.get(exemplar.codePointAt(0)!)!)!;
      list.sort((a, b) => sizeOf(b) - sizeOf(a));
    }
  }

  /** Takes in a character whose matrix has become known. */
  addExact(character: string): Kind {
    const fresh = Kind.of(this.paths, character);
    const kind = this.intern(fresh);
    const opened = kind === fresh && kind.opened();
    if (opened) this.intern(opened);
    this.closed.unshift(...this.closed.splice(this.closed.indexOf(kind), 1));
    this.solved = this.solved.union(CharSet.of(character));
    this.exact.set(character.codePointAt(0)!, kind);
    return kind;
  }

  /**
   * A kind that fits the facts about a character, if one does. One that needs no table entry is better. When entries turn
   * out to follow a rule, `revise` is told the better kind for the earlier ones.
   */
  guess(code: number, facts: readonly Fact[], revise: (code: number, kind: Kind) => void): Kind | undefined {
    for (const list of [this.closed, this.open]) {
      const at = list.findIndex((kind, i) => i < MAX_CANDIDATES && kind.admits(code, facts));
      if (at < 0) continue;
      if (at > 0) list.unshift(...list.splice(at, 1));
      return list === this.open ? this.closeRun(list[0], code, revise) : list[0];
    }
    return undefined;
  }

  private closeRun(open: Kind, code: number, revise: (code: number, kind: Kind) => void): Kind {
    const text = open.table!.get(code)!;
    const by = text.codePointAt(0)! - code;
    const readings: Piece[][] = [
      readingOf(text, code),
      ...([...text].length === 1 ? [[{ kind: "shift", by } as const]] : []),
    ];
    const keys = readings.map((pieces) =>
      pieces.map((piece) => (typeof piece === "string" ? piece : `\0${keyOfRule(piece)}\0`)).join(""),
    );
    const shared = this.run.kind === open ? keys.filter((key) => this.run.readings.includes(key)) : [];
    if (shared.length === 0) this.run = { kind: open, readings: keys, codes: [code] };
    else this.run = { kind: open, readings: shared, codes: [...this.run.codes, code] };
    if (this.run.codes.length < RUN_FOR_A_RULE) return open;
    const kind = this.intern(open.filled(readings[keys.indexOf(shared[0])]));
    for (const earlier of this.run.codes.splice(0)) revise(earlier, kind);
    return kind;
  }

  private intern(kind: Kind): Kind {
    const known = this.byKey.get(kind.key);
    if (known) return known;
    if (this.byKey.set(kind.key, kind).size > MAX_KINDS)
      throw new LimitError("size", `the characters are of over ${MAX_KINDS} kinds`);
    if (kind.table) this.open.push(kind);
    else this.closed.unshift(kind);
    return kind;
  }
}
