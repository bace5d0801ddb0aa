import { primeField, seededRandom } from "@fstlearn/algebra";
import { Alphabet } from "@fstlearn/words";
import { AnswerCache, AutomatonLearner, SubsequentialLearner, teacherOf, TransducerLearner } from "../src/index.js";

const LENGTH = 30_000;
const random = seededRandom(1);
const noise = (length) => Array.from({ length }, () => random.pick("ab")).join("");
const marked = (pattern) => (text) => (pattern.test(text) ? `${text}!` : text);
const alphabet = Alphabet.from("abcd");

/** Counts the letters of long queries, the only ones that grow with the word, and fails at once past the allowance. */
function metered(f, allowance) {
  let letters = 0;
  return (text) => {
    if (text.length > 300 && (letters += text.length) > allowance) throw new Error("too many letters were asked");
    return f(text);
  };
}

const cases = [
  ["a needle", (text) => text.replaceAll("cdc", "X"), `${noise(LENGTH / 2)}cdc${noise(LENGTH / 2)}`],
  ["two ends", marked(/^cc.*dd$/), `cc${noise(LENGTH)}dd`],
  ["a period", marked(/^(a{10}b)+c$/), `${"aaaaaaaaaab".repeat(LENGTH / 11)}c`],
];

describe.each([TransducerLearner, SubsequentialLearner].map((Learner) => [Learner.name, Learner]))(
  "%s",
  (_, Learner) => {
    test.each(cases)("learns from %s in a long word, asking a few times its letters", async (_, f, word) => {
      const learner = new Learner(new AnswerCache(teacherOf(metered(f, 12 * LENGTH), alphabet)), { alphabet });
      if ((await learner.hypothesis()).apply("a")[0] !== "a") await learner.refine(["a"]);
      expect((await learner.hypothesis()).apply(word)).not.toEqual([f(word)]);
      await learner.refine([word]);
      expect((await learner.hypothesis()).apply(word)).toEqual([f(word)]);
      expect(learner.suffixes.filter(({ length }) => length > 300)).toEqual([]);
    });
  },
);

test("a long word that has no shorter part still teaches", async () => {
  const f = (text) => (text.length < 260 ? text : "");
  const alphabet = Alphabet.from("a");
  const learner = new SubsequentialLearner(new AnswerCache(teacherOf(f, alphabet)), { alphabet });
  await learner.hypothesis();
  await learner.refine(["a".repeat(260)]);
  expect((await learner.hypothesis()).apply("a".repeat(260))).toEqual([""]);
});

test("over a field too", async () => {
  const f = metered((word) => Number(/^(a{10}b)+c$/.test(word)), 12 * LENGTH);
  const learner = new AutomatonLearner(new AnswerCache({ answer: (words) => words.map(f) }), {
    alphabet,
    ring: primeField(2),
  });
  await learner.refine([cases[2][2]]);
  expect((await learner.hypothesis()).evaluate(cases[2][2])).toBe(1);
});
