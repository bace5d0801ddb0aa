import { learn } from "@fstlearn/learner";
import { assertHolds, check, ClaimError } from "../src/index.js";

const quick = { tests: 2000 };

test("one pass of removal can write what it removes", async () => {
  const strip = (s) => s.replaceAll("<script>", "");
  const [{ witness }] = (await check(strip, { never: "<script>" })).claims;
  expect(strip(witness.input)).toBe("<script>");
});

test("a cut after quoting unbalances the quotes, though there is no small machine", async () => {
  const quoted = (s) => s.replaceAll("'", "''").slice(0, 1000);
  const [{ witness }] = (await check(quoted, { always: /^(?:[^']|'')*$/ })).claims;
  expect(quoted(witness.input).split("'").length % 2).toBe(0);
});

test("a claim that holds of real code is tested, and of a machine proved", async () => {
  const squeeze = (s) => s.replace(/ +/g, " ");
  const claims = { never: / {2}/, idempotent: true };
  expect(await check(squeeze, claims, { alphabet: "a ", ...quick })).toMatchObject({ holds: true, verdict: "tested" });
  const { model } = await learn(squeeze, { alphabet: "a ", ...quick });
  expect(await check(model, claims)).toMatchObject({ holds: true, verdict: "proved" });
});

test("the machine shows a witness that the search misses, and the function confirms it", async () => {
  const double = (s) => s.replaceAll("a", "bb");
  const result = await check(double, { never: "^b{26}cb{14}cbc$" }, { alphabet: "ac", hints: "", tests: 50 });
  expect(result.holds).toBe(true);
  const found = await check(double, { never: "^b{26}cb{14}cbbc$" }, { alphabet: "ac", hints: "", tests: 50 });
  expect(found.claims[0].witness.input).toBe(`${"a".repeat(13)}c${"a".repeat(7)}cac`);
});

test("a witness that the function denies mends the machine", async () => {
  const rare = "abbabaabbb";
  const censor = (s) => (s === rare ? "" : s);
  const result = await check(
    { ask: (inputs) => inputs.map(censor) },
    { never: "^(?:ab){1}(?:ba){2}ab{3}$" },
    { alphabet: "ab", tests: 8 },
  );
  expect(result).toMatchObject({ holds: true, verdict: "tested" });
  expect(result.learned[0].model.apply(rare)).toEqual([""]);
});

test("without a finite machine, a claim is refuted by the search, or stays open", async () => {
  const reverse = (s) => [...s].reverse().join("");
  const result = await check(reverse, { never: "c", idempotent: true }, { alphabet: "ab", maxStates: 5, ...quick });
  expect(result.claims.map(({ holds }) => holds)).toEqual([null, false]);
  expect(await check(reverse, { undoneBy: reverse }, { learning: false, ...quick })).toMatchObject({ holds: true });
});

test("assertHolds throws the witness", async () => {
  const failing = assertHolds((s) => s.replace("ab", "ba"), { commutesWith: (s) => s.slice(1) }, { alphabet: "ab" });
  await expect(failing).rejects.toThrow(ClaimError);
  await expect(failing).rejects.toThrow('"ab"');
});

test.each([[{}], [{ nevr: "a" }], [{ never: 1 }]])("the claims %j are refused", async (claims) => {
  await expect(check((s) => s, claims)).rejects.toMatchObject({ name: "InputError" });
});
