import type { Rational } from "@fstlearn/algebra";
import type { StepBudget } from "@fstlearn/contracts";
import { BasisLifting, reducedBasis, type ReducedRow } from "@fstlearn/linalg/internal";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { undecided } from "../limits.js";
import { pointFor, unlessMisled } from "../points.js";
import { checkSize, inner, mirror, times, type Pencil, type Vector } from "./pencil.js";
import { reach } from "./reach.js";

// Guesses are made when the primes have doubled, so this allows 1,024 of them, and some that are unlucky.
const MAX_PRIMES = 1100;
// What the bookkeeping for one entry of a pencil costs, in multiply-adds.
const OVERHEAD = 200;

/** An equal pencil of the least size. Both claims are proved. */
export function minimize(pencil: Pencil, budget: StepBudget): Pencil {
  checkSize(pencil.rows.length);
  return mirror(reachablePart(mirror(reachablePart(pencil, budget)), budget));
}

/**
 * Restricts a pencil to its reach, lifted from as many primes as it takes. No prime can make the reach look
 * larger than it is, so one that passes the exact check is the least.
 */
function reachablePart(pencil: Pencil, budget: StepBudget): Pencil {
  const lifting = new BasisLifting();
  for (let attempt = 0, d = 1; attempt < MAX_PRIMES; attempt++) {
    const point = pointFor(d, attempt);
    budget.spend((pencil.rows.length * d) ** 3 + OVERHEAD * (pencil.rows.length * d + 8) ** 2);
    const found = unlessMisled(() => reach(pencil, point) ?? "singular");
    if (found === "singular") d++;
    if (typeof found !== "object") continue;

    const [{ source, image }, { modulus }] = [found, point];
    const size = image.rows.length;
    if (size === pencil.rows.length) return pencil;
    if (size !== source.rows.length) continue;

    const bases = lifting.include(modulus, [...reducedBasis(source, modulus), ...reducedBasis(image, modulus)]);
    const restricted = bases && restrict(pencil, bases.slice(0, size), bases.slice(size));
    if (restricted) return restricted;
  }
  throw undecided("size", `counts that ${MAX_PRIMES} primes do not determine`);
}

const toVector = (row: ReducedRow<Rational>): Vector =>
  new Map(row.map(([at, count]) => [at, multisets.term("", count)]));

/**
 * For bases B of S and C of S′, finds L′ and u′ with B·L = L′·C and u = u′·C, if there are any. Then L′ is invertible,
 * and u L⁻¹ v = u′ L′⁻¹ (B·v).
 */
function restrict(pencil: Pencil, source: ReducedRow<Rational>[], image: ReducedRow<Rational>[]): Pencil | undefined {
  const [B, C] = [source.map(toVector), image.map(toVector)];
  const positions = new Map(image.map(([[pivot]], i) => [pivot, i]));

  function coordinates(vector: Vector): Vector | undefined {
    const found = new Map<number, Multiset>();
    for (const [at, entry] of vector) if (positions.has(at)) found.set(positions.get(at)!, entry);
    const back = times(found, C);
    const agrees = [...vector].every(([at, entry]) => multisets.equals(entry, back.get(at) ?? multisets.zero));
    return agrees && back.size === vector.size ? found : undefined;
  }

  const start = coordinates(pencil.start);
  const rows = B.map((row) => coordinates(times(row, pencil.rows)));
  if (!start || !rows.every((row) => !!row)) return undefined;
  const end = B.map((row, i): [number, Multiset] => [i, inner(row, pencil.end)]);
  return { start, rows, end: new Map(end.filter(([, entry]) => entry.length > 0)) };
}
