/** Gives values the numbers 0, 1, 2, … as they are first met. */
export class Numbering<T> {
  /** The value for each number. */
  readonly values: T[] = [];
  private readonly numbers = new Map<unknown, number>();

  constructor(
    /** The same for two values exactly when they are one. */
    private readonly keyOf: (value: T) => unknown = (value) => value,
  ) {}

  /** The number of a value. */
  numberOf(value: T): number {
    const key = this.keyOf(value);
    const known = this.numbers.get(key);
    if (known !== undefined) return known;
    this.numbers.set(key, this.values.length);
    return this.values.push(value) - 1;
  }
}
