import type { Word } from "@fstlearn/words";
import type { Material, StateWords } from "../material.js";
import { drawn, type SourceMaker } from "../source.js";
import { mutate } from "./mutations.js";

/** Most missing states lie two or three letters beyond a known one. */
const MIDDLE_LENGTHS = [1, 2, 2, 2, 3, 3, 4, 5, 6, 7];

/** A way to a state. The newest states have been tested least, and are often the rarest. */
function prefix({ random, states: { prefixes } }: Material): Word {
  const among = random.below(2) === 0 ? prefixes.length : 1 + random.below(prefixes.length);
  return prefixes[prefixes.length - 1 - random.below(among)] ?? "";
}

function suffix(material: Material): Word {
  return material.oneIn(3) ? "" : (material.random.pick(material.states.suffixes) ?? "");
}

/** From a state of the hypothesis, some letters or a piece, and then a word that tells states apart. */
export const aroundStates: SourceMaker = (material) => {
  const { random, letters } = material;
  let known: { states: StateWords; letters: Word[] } | undefined;

  /** In a large alphabet, most letters behave alike. Those in the hypothesis' own words are known not to. */
  function someLetters(): readonly Word[] {
    const { states } = material;
    if (known?.states !== states) {
      known = { states, letters: [...new Set([...states.prefixes, ...states.suffixes].join(""))] };
    }
    const focus = random.below(4);
    if (focus === 0) return Array.from({ length: 2 + random.below(3) }, () => material.letter());
    return focus === 1 && known.letters.length > 1 ? known.letters : letters.common;
  }

  function middle(): Word {
    if (!material.oneIn(4)) return material.join(Math.min(material.reach, random.pick(MIDDLE_LENGTHS)), someLetters());
    const piece = random.pick([prefix, suffix, () => material.piece()])(material);
    return material.oneIn(2) ? piece : mutate(piece, material);
  }

  return {
    next: () => (material.states.prefixes.length > 0 ? prefix(material) + middle() + suffix(material) : undefined),
  };
};

/** Long repeats of a short unit, which reach the states of a counter. */
export const repeats = drawn((material) => {
  const { random } = material;
  const repeat = (reach: number): Word => {
    const unit = (material.oneIn(4) && material.piece()) || material.join(1 + random.below(1 + random.below(3)));
    const run = unit.repeat(random.below(1 + reach / unit.length));
    return material.join(random.below(3)) + run + material.join(random.below(3));
  };
  return (
    prefix(material) +
    repeat(material.reach) +
    (material.oneIn(2) ? "" : repeat(material.reach >> 1)) +
    suffix(material)
  );
});
