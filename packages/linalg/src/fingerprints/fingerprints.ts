import { isPrime, LimitError, seededRandom, SMALL_PRIME_LIMIT, type Random } from "@fstlearn/algebra";
import { Modulus } from "../modular/modulus.js";
import { Misled } from "./misled.js";
import { Point } from "./point.js";

/** How to draw fingerprints. They change the time taken, never whether a result is right. */
export interface FingerprintOptions {
  /** Seeds every random choice. The default is 1. */
  readonly seed?: number;
  /** The first prime to use. The default is a random one near 2^26. */
  readonly prime?: number;
  /** The greatest matrix size; past it the work stops with a `LimitError`. The default is 64. */
  readonly maxSize?: number;
  /** Called often during long work. It may throw to stop that work. */
  readonly checkpoint?: () => void;
}

// A tenth of the primes that are drawn from, and far more than any one lifting uses.
const MAX_REMEMBERED_PRIMES = 90_000;

/** Draws points, and makes them stronger whenever they mislead. */
export class Fingerprints {
  /** The size d of the matrices. */
  size = 2;
  /** How many points a Split uses together. */
  points = 1;
  /** Called often during long work. */
  readonly checkpoint: () => void;
  private readonly random: Random;
  private readonly maxSize: number;
  private readonly usedPrimes = new Set<number>();
  private givenPrime: number | undefined;

  constructor({ seed = 1, prime, maxSize = 64, checkpoint = () => undefined }: FingerprintOptions = {}) {
    this.random = seededRandom(seed);
    this.givenPrime = prime;
    this.maxSize = maxSize;
    this.checkpoint = checkpoint;
  }

  /** New points of the current size, all modulo one prime: a new one, unless it is given. */
  draw(count = 1, modulus = this.newModulus()): Point[] {
    return Array.from({ length: count }, () => new Point(modulus, this.size, this.random));
  }

  private newModulus(): Modulus {
    let prime = this.givenPrime ?? 0;
    this.givenPrime = undefined;
    while (!isPrime(prime) || this.usedPrimes.has(prime)) {
      prime = SMALL_PRIME_LIMIT - 1 - 2 * this.random.below(SMALL_PRIME_LIMIT / 8);
    }
    if (this.usedPrimes.add(prime).size > MAX_REMEMBERED_PRIMES) this.usedPrimes.clear();
    return new Modulus(prime);
  }

  /** Strengthens later points after a {@link Misled}. Any other error is thrown on. */
  escalate(error: unknown): void {
    if (!(error instanceof Misled)) throw error;
    this.checkpoint();
    if (error.remedy === "points") this.points *= 2;
    // Both must be able to grow without end, whichever remedy the errors suggest.
    if (error.remedy === "size" || this.points > 2 * this.size) this.size += 1 + (this.size >> 3);
    if (this.size > 8 * this.points) this.points *= 2;
    if (this.size > this.maxSize) {
      throw new LimitError("size", `this needs fingerprints larger than ${this.maxSize} × ${this.maxSize}`);
    }
  }

  /** Calls `attempt` until it is not misled. */
  retry<T>(attempt: () => T): T {
    for (;;) {
      try {
        return attempt();
      } catch (error) {
        this.escalate(error);
      }
    }
  }
}
