import type { Collector } from "./collector.js";

type Method = (this: unknown, ...values: unknown[]) => unknown;
/** Picks from a call what is looked for, and the text that it is looked for in or compared with. */
type Pick = (self: unknown, values: unknown[]) => [sought: unknown, text: unknown];

const inText: Pick = (self, [sought]) => [sought, self];
const inSelf: Pick = (self, [text]) => [self, text];

/** `exec` is left alone: replacing it once would slow every regular expression in the process for good. */
const SPIED: readonly [owner: object, names: string, pick: Pick][] = [
  [String.prototype, "replace replaceAll split match matchAll search", inText],
  [String.prototype, "indexOf lastIndexOf includes startsWith endsWith", inText],
  [RegExp.prototype, "test", inSelf],
  [Array.prototype, "includes indexOf", inSelf],
  [Set.prototype, "has", inSelf],
  [Map.prototype, "has get", inSelf],
];

/** Whatever is made from the input is new at each call, and would otherwise pile up. */
const MAX_REMEMBERED = 20_000;
const COLLECTED = Symbol();

/**
 * Sees the searches and look-ups that a function makes, whatever it has built at run time. Something counts as a clue
 * once it has been held against two different texts. Code that takes its own settings apart does so with one.
 */
export class Spies {
  private readonly firstText = new Map<unknown, unknown>();
  private readonly originals: [owner: object, name: string, original: Method, spy: Method][] = [];
  private isListening = false;

  constructor(private readonly collector: Collector) {
    for (const [owner, names, pick] of SPIED) {
      for (const name of names.split(" ")) {
        const original = Reflect.get(owner, name) as Method;
        const spy = new Proxy(original, {
          apply: (_, self, values: unknown[]) => {
            if (this.isListening) this.notice(...pick(self, values));
            return Reflect.apply(original, self, values);
          },
        });
        this.originals.push([owner, name, original, spy]);
      }
    }
  }

  /** Runs `work` with the spies in place. They are gone when it returns, so no other code ever meets them. */
  during<T>(work: () => T): T {
    for (const [owner, name, original, spy] of this.originals) swap(owner, name, original, spy);
    this.isListening = true;
    try {
      return work();
    } finally {
      this.isListening = false;
      for (const [owner, name, original, spy] of this.originals) swap(owner, name, spy, original);
    }
  }

  private notice(sought: unknown, text: unknown): void {
    if (typeof text !== "string") return;
    // What is done here would be noticed too.
    this.isListening = false;
    try {
      // A literal makes a new RegExp each time that it is reached.
      const key = sought instanceof RegExp ? `\0${sought.source}` : sought;
      const first = this.firstText.get(key);
      if (first === undefined && this.firstText.size < MAX_REMEMBERED) this.firstText.set(key, text);
      if (first === undefined || first === text || first === COLLECTED) return;
      this.firstText.set(key, COLLECTED);
      this.collect(sought);
    } finally {
      this.isListening = true;
    }
  }

  private collect(sought: unknown): void {
    const { collector } = this;
    if (typeof sought === "string") collector.addString(sought, "needle");
    else if (sought instanceof RegExp) collector.addPattern(sought);
    else if (sought instanceof Map || sought instanceof Set || Array.isArray(sought)) {
      for (const item of Array.isArray(sought) ? sought : sought.keys()) {
        if (typeof item === "string") collector.addString(item, "members");
      }
    }
  }
}

/** Does nothing where the owner is frozen, or where the function under watch has put in a method of its own. */
function swap(owner: object, name: string, from: Method, to: Method): void {
  if (Reflect.get(owner, name) === from) Reflect.set(owner, name, to);
}
