import type { Alphabet } from "@fstlearn/words";

/** An alphabet in `--json`: the letters that are one symbol each, and all characters as ranges of code points. */
export function alphabetFacts({ symbols, classes, characters, hasClasses }: Alphabet): object {
  return {
    alphabet: symbols.filter((_, letter) => !classes[letter]),
    ...(hasClasses && { classes: classes.filter(Boolean).length, characters }),
  };
}
