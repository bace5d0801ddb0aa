import type { Word } from "@fstlearn/words";

/** The vectors of words, such as the rows λ μ(w) of a machine, and a growing basis of them. */
export interface WordVectors<Vector> {
  /** The vectors of the empty word. */
  readonly starts: readonly Vector[];
  /** The letters of the words. */
  readonly letters: readonly Word[];
  /** The vector after one more letter, given by its position. */
  step(vector: Vector, letter: number): Vector;
  /** Adds a vector to the basis if it is independent, and says whether it was. It must not change the vector. */
  add(vector: Vector): boolean;
}

/**
 * Visits words breadth first, and continues only those with independent vectors. Those are a basis, in which the vector
 * of any word is a combination of some whose words are no longer.
 */
export function* searchSpan<Vector>(
  vectors: WordVectors<Vector>,
): Generator<{ word: Word; length: number; vector: Vector; isIndependent: boolean }> {
  const basis: { word: Word; length: number; vector: Vector }[] = [];
  function visit(word: Word, length: number, vector: Vector): (typeof basis)[number] & { isIndependent: boolean } {
    const visited = { word, length, vector, isIndependent: vectors.add(vector) };
    if (visited.isIndependent) basis.push(visited);
    return visited;
  }
  for (const vector of vectors.starts) yield visit("", 0, vector);
  for (const { word, length, vector } of basis) {
    for (const [i, letter] of vectors.letters.entries())
      yield visit(word + letter, length + 1, vectors.step(vector, i));
  }
}
