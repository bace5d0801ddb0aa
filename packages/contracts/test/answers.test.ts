import { checkAnswer, sameReply } from "../src/index.js";

test.each([
  ["a", ["a"], true],
  [["a", "b"], ["b", "a"], true],
  [["a", "a"], "a", false],
  [null, [], true],
  [undefined, "", false],
  [{ error: "one" }, { error: "other" }, true],
  [{ error: "one" }, null, false],
])("%j and %j are the same reply: %j", (left, right, same) => {
  expect([sameReply(left, right), sameReply(right, left)]).toEqual([same, same]);
});

test("a value that is no answer is refused with its input", () => {
  expect(() => checkAnswer("in", ["a", 1])).toThrow(
    'on the input "in", the function returned an array that holds a number',
  );
});
