import type { Random, Rational } from "@fstlearn/algebra";
import type { Multiset } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import type { Modulus } from "../modular/modulus.js";
import { Misled } from "./misled.js";

const PHRASE_SLOTS = 1 << 13;
const MAX_PHRASE_ENTRIES = 1 << 18;
const MIN_PHRASED_LENGTH = 4;

/**
 * A point φ gives each output letter a random d×d matrix modulo a prime, and so maps multisets to matrices. A nonzero
 * image proves that a multiset is nonzero. A zero image only makes it likely, and for a fixed d can mislead always.
 */
export class Point {
  /** Every matrix, row by row. A letter or a phrase is known by its offset here; offset 0 stands for none. */
  private matrices = new Float64Array(256);
  private used = 1;
  /** By code point, the offset of the letter's matrix. Its twist, a second random matrix, follows it. */
  private letters = new Int32Array(128);
  /** A hash table of (phrase, letter before it, longer phrase). Long outputs repeat, so they parse into few phrases. */
  private phrases: Int32Array | undefined;
  private readonly units: Float64Array;
  /** Two halves, for a product and the next one. */
  private readonly work: Float64Array;

  constructor(
    /** The prime field. */
    readonly modulus: Modulus,
    /** The size d. */
    readonly size: number,
    /** The source of this point's random choices. */
    readonly random: Random,
  ) {
    this.units = Float64Array.from({ length: size * size }, (_, i) => (i % (size + 1) === 0 ? 1 : 0));
    this.work = new Float64Array(2 * size * size);
  }

  /** A vector of random residues. */
  randomVector(length: number): Float64Array {
    const vector = new Float64Array(length);
    for (let i = 0; i < length; i++) vector[i] = this.modulus.reduce(this.random.below(this.modulus.prime));
    return vector;
  }

  /** The residue of a count. */
  residueOf(count: Rational): number {
    const residue = this.modulus.residueOf(count);
    if (residue !== residue) throw new Misled("the prime divides a denominator");
    return residue;
  }

  /** Adds φ(`value`) to the d `rows`, from the column `at`. `twisted` is as in {@link Point.addProduct}. */
  addImage(value: Multiset, rows: readonly Float64Array[], at: number, twisted?: readonly Float64Array[]): void {
    this.addProduct(value, this.units, rows, at, twisted);
  }

  /**
   * Adds φ(`value`) · `columns` to the d `rows`, from the column `at`. `columns` holds up to d vectors of length d, one
   * after another. `twisted` receives the same, but with other matrices for the first letter of each word, and without
   * the empty word.
   */
  addProduct(
    value: Multiset,
    columns: Float64Array,
    rows: readonly Float64Array[],
    at: number,
    twisted?: readonly Float64Array[],
  ): void {
    const { work, size } = this;
    const { length } = columns;
    for (let t = 0; t < value.length; t++) {
      const { word, count } = value[t];
      const factor = this.residueOf(count);
      for (let i = 0; i < length; i++) work[i] = columns[i];
      if (word === "") {
        this.accumulate(factor, 0, length, rows, at);
        continue;
      }
      const code = word.codePointAt(0)!;
      const tail = this.applyTail(word, code > 0xffff ? 2 : 1, length);
      const first = this.letter(code);
      const spare = size * size - tail;
      this.multiply(first, tail, spare, length);
      this.accumulate(factor, spare, length, rows, at);
      if (!twisted) continue;
      this.multiply(first + size * size, tail, spare, length);
      this.accumulate(factor, spare, length, twisted, at);
    }
  }

  /** Adds the first row of φ(`value`) to `row`, from the column `at`. For short words that is d times as fast as all rows. */
  addFirstRow(value: Multiset, row: Float64Array, at: number): void {
    const { size, modulus, work } = this;
    for (let t = 0; t < value.length; t++) {
      const { word, count } = value[t];
      let product = 0;
      for (let k = 0; k < size; k++) work[k] = k === 0 ? this.residueOf(count) : 0;
      for (let i = 0; i < word.length; i++, product = size - product) {
        const code = word.codePointAt(i)!;
        if (code > 0xffff) i++;
        const letter = this.letter(code);
        for (let j = 0, { matrices } = this; j < size; j++) {
          let sum = 0;
          for (let k = 0; k < size; k++) {
            sum += work[product + k] * matrices[letter + size * k + j];
            if ((k & 7) === 7) sum = modulus.reduce(sum);
          }
          work[size - product + j] = modulus.reduce(sum);
        }
      }
      for (let j = 0; j < size; j++) row[at + j] = modulus.reduce(row[at + j] + work[product + j]);
    }
  }

  /** Multiplies the first half of `work` by φ(`word` from `start` on), and returns the offset of the product. */
  private applyTail(word: Word, start: number, length: number): number {
    const half = this.size * this.size;
    const isPhrased = word.length >= MIN_PHRASED_LENGTH;
    let product = 0;
    for (let end = word.length; end > start; product = half - product) {
      let code = word.charCodeAt(--end);
      if (code >= 0xdc00 && word.codePointAt(end - 1)! > 0xffff) code = word.codePointAt(--end)!;
      let phrase = this.letter(code);
      for (; isPhrased && end > start; end--) {
        const longer = this.extend(phrase, word.charCodeAt(end - 1));
        if (longer === 0) break;
        phrase = longer;
      }
      this.multiply(phrase, product, half - product, length);
    }
    return product;
  }

  /** The phrase with one more letter in front, or 0 if it is not known yet. As in LZW, asking makes it known. */
  private extend(phrase: number, code: number): number {
    const phrases = (this.phrases ??= new Int32Array(3 * PHRASE_SLOTS));
    const slot = 3 * (Math.imul(phrase + (code << 19), 0x9e3779b1) >>> 19);
    if (phrases[slot] === phrase && phrases[slot + 1] === code) return phrases[slot + 2];
    if (phrases[slot] === 0 && code < 0xd800 && this.used < MAX_PHRASE_ENTRIES) {
      phrases.set([phrase, code, this.store(this.productOf(this.letter(code), phrase))], slot);
    }
    return 0;
  }

  private productOf(letter: number, phrase: number): Float64Array {
    const { size, modulus } = this;
    const product = new Float64Array(size * size);
    for (let i = 0; i < product.length; i++) {
      const column = i % size;
      for (let k = 0; k < size; k++) {
        const term = this.matrices[letter + i - column + k] * this.matrices[phrase + k * size + column];
        product[i] = modulus.reduce(product[i] + term);
      }
    }
    return product;
  }

  private letter(code: number): number {
    return (code < this.letters.length && this.letters[code]) || this.drawLetter(code);
  }

  private drawLetter(code: number): number {
    if (code >= this.letters.length) {
      const known = this.letters;
      (this.letters = new Int32Array(2 * code)).set(known);
    }
    return (this.letters[code] = this.store(this.randomVector(2 * this.size * this.size)));
  }

  private store(entries: Float64Array): number {
    const offset = this.used;
    this.used += entries.length;
    if (this.used > this.matrices.length) {
      const known = this.matrices;
      (this.matrices = new Float64Array(2 * this.used)).set(known);
    }
    this.matrices.set(entries, offset);
    return offset;
  }

  private multiply(matrix: number, from: number, to: number, length: number): void {
    const { size, matrices, modulus, work } = this;
    for (let column = 0; column < length; column += size) {
      const vector = from + column;
      // Most points have size two, so two entries are kept out of the inner loop.
      const x = work[vector];
      const y = size > 1 ? work[vector + 1] : 0;
      for (let i = 0, at = matrix; i < size; i++, at += size) {
        let sum = matrices[at] * x + matrices[at + 1] * y;
        for (let k = 2; k < size; k++) {
          sum += matrices[at + k] * work[vector + k];
          if ((k & 7) === 7) sum = modulus.reduce(sum);
        }
        work[to + column + i] = modulus.reduce(sum);
      }
    }
  }

  private accumulate(factor: number, from: number, length: number, rows: readonly Float64Array[], at: number): void {
    const { size, modulus, work } = this;
    for (let i = 0; i < size; i++) {
      const row = rows[i];
      for (let entry = i, j = at; entry < length; entry += size, j++)
        row[j] = modulus.reduce(row[j] + factor * work[from + entry]);
    }
  }
}
