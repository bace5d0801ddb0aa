import type { Word } from "@fstlearn/words";
import type { Material } from "./material.js";

/** One way to think of inputs. It may repeat itself, and need not be right. */
export interface Source {
  /** The next input, or `undefined` if there is no more. */
  next(): Word | undefined;
  /** Sees the first output for a short input, whichever source that came from. */
  observe?(input: Word, output: string): void;
}

/** Makes a source. */
export type SourceMaker = (material: Material) => Source;

/** The source that goes through a list once. */
export function listed(words: (material: Material) => Iterable<Word>): SourceMaker {
  return (material) => {
    const iterator = words(material)[Symbol.iterator]();
    return { next: () => iterator.next().value as Word | undefined };
  };
}

/** The source that draws words without end. */
export function drawn(draw: (material: Material) => Word): SourceMaker {
  return (material) => ({ next: () => draw(material) });
}
