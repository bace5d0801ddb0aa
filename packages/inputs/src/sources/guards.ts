import type { SourceMaker } from "../source.js";

/**
 * Aims at a branch that never ran, with the needles in the conditions around it. Code mostly tests characters in the
 * order in which they stand, so they keep that order, with some left out, swapped or set apart.
 */
export const guards: SourceMaker = (material) => {
  const { random, code, telling } = material;
  return {
    next() {
      if (code.guards.length === 0) return undefined;
      const all = random.pick(code.guards);
      const dropOneIn = random.pick([2, 4, 16]);
      const parts = all
        .slice(material.oneIn(2) ? 0 : random.below(all.length))
        .filter(() => !material.oneIn(dropOneIn));
      for (let edits = random.below(3); edits > 0; edits--) {
        const moved = material.oneIn(2) ? parts.splice(random.below(parts.length), 1).join("") : material.letter();
        parts.splice(random.below(parts.length + 1), 0, moved);
      }
      const around = telling.length > 0 && material.oneIn(2) ? random.pick(telling) : "";
      const at = material.position(around);
      return around.slice(0, at) + parts.join("") + around.slice(at);
    },
  };
};
