import { joinLetters, mapPieces, Transducer, type Arc } from "@fstlearn/automata";
import type { Multiset } from "@fstlearn/multiset";
import { Alphabet, CharSet, COPY, piecesOf, type Piece } from "@fstlearn/words";
import type { Kind } from "./kind.js";
import { CASE_RULES } from "./readings.js";
import type { Sorter } from "./sorter.js";
import { tidied } from "./tidy.js";

let cased: CharSet | undefined;

const isCaseRule = (piece: Piece): boolean => typeof piece !== "string" && CASE_RULES.includes(piece);

/** The characters that have been sorted, by kind. */
export function membersByKind(sorter: Sorter): Map<Kind, CharSet> {
  const members = new Map<Kind, CharSet>();
  const add = (kind: Kind, more: CharSet): unknown => members.set(kind, members.get(kind)?.union(more) ?? more);
  for (const [code, kind] of sorter.kinds.exact) add(kind, CharSet.of([code]));
  const smallestFirst = sorter.groups.toSorted((a, b) => a.members.size - b.members.size);
  for (const group of smallestFirst) add(group.kind, sorter.membersOf(group));
  return members;
}

/** The machine with a class for each kind, on those of its members that are in `kept`. */
export function assemble(sorter: Sorter, kept: CharSet): Transducer {
  const letters = [...tidied(membersByKind(sorter))]
    .flatMap(([kind, all]) => {
      const members = all.intersect(kept);
      if (!kind.rules.some(isCaseRule)) return [{ kind, members, isCased: true }];
      // Where a case mapping changes nothing it is a copy, which needs no table. Only the first two planes have case.
      cased ??= CharSet.parse("0-1FFFF").matching(/\p{Changes_When_Casemapped}/u);
      return [true, false].map((isCased) => ({
        kind,
        members: isCased ? members.intersect(cased!) : members.minus(cased!),
        isCased,
      }));
    })
    .filter(({ members }) => members.size > 0);
  const arcs = letters.flatMap(({ kind, members }, letter): Arc<Multiset>[] =>
    (members.size > 1 ? kind.template : kind.matrixOf(members.at(0))).map((arc) => ({ ...arc, letter })),
  );
  const parts = {
    ...sorter.hypothesis.parts(),
    alphabet: Alphabet.ofClasses(letters.map(({ members }) => members)),
    arcs,
  };
  const piecesAt = (word: string, letter: number): Piece[] =>
    piecesOf(word, letters[letter].kind.rules).map((piece) =>
      !letters[letter].isCased && isCaseRule(piece) ? COPY : piece,
    );
  return joinLetters(new Transducer(mapPieces(parts, piecesAt)));
}
