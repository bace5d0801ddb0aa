import { seededRandom } from "@fstlearn/algebra";
import { compareTransducers, isDeterministic } from "@fstlearn/automata";
import { CharSet } from "@fstlearn/words";
import { randomClassMachine } from "../../automata/test/class-machines.js";
import { learn, summarize } from "../src/index.js";

const quick = { tests: 3000, hints: "" };
const random = seededRandom(7);
const NOTABLE = [..."aAbz <&'1Σσéß\u0301ǅかゃ中д\u2003😀\0\u{10ffff}"];
const draw = () =>
  random.below(2)
    ? random.pick(NOTABLE)
    : String.fromCodePoint(CharSet.all.at(random.below(random.pick([0x600, 0x20000, CharSet.all.size]))));
const TEXTS = Array.from({ length: 3000 }, () => Array.from({ length: random.below(6) }, draw).join(""));

async function expectLearned(fn, options = {}, more = []) {
  const outcome = await learn(fn, { ...quick, ...options });
  expect(outcome.verdict).toBe("tested");
  const texts = [...TEXTS.filter((text) => outcome.model.alphabet.tryParse(text) !== undefined), ...more];
  expect(texts.map((text) => outcome.model.apply(text).sort())).toEqual(
    texts.map((text) => [fn(text) ?? []].flat().sort()),
  );
  return outcome;
}
const asideOf = ({ setAside = [] }) => setAside.map(({ characters, reason }) => [characters.format(), reason]);

describe("with no alphabet, every character is learned", () => {
  test.each([
    ["digits of bytes", (text) => encodeURIComponent(text), 1, []],
    ["lookahead among classes", (text) => text.toLowerCase(), 3, ["ΑΣ", "ΑΣ\u0301", "ΑΣʰa"]],
    ["one rare character", (text) => text.replaceAll("\u{e1234}", "!").replaceAll("龘", "?"), 1, ["\u{e1234}龘"]],
    ["a rare character at the start only", (text) => text.replace(/^[\p{Sc}]/u, "_"), 2, ["₿₿", "\u{1ecb0}"]],
    ["a table", (text) => text.replace(/[一-倀]/g, (c) => `<${(c.charCodeAt(0) * 7919) % 1009}>`), 1, ["一丁倀"]],
    [
      "a shift",
      (text) => text.replace(/[ぁ-ゖ]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0x60)),
      1,
      ["ひらがな"],
    ],
    [
      "a pair of rare characters",
      (text) => text.replace(/([きしち])ゃ/g, "$1ya").replace(/[ぁ-ゖ]/g, "$&."),
      2,
      ["きゃ", "しゃゃ", "かゃ"],
    ],
    ["a mark after one letter", (text) => text.replaceAll("I\u0307", "i"), 2, ["I\u0307", "J\u0307"]],
    [
      "a lone character that looks ahead",
      (text) => text.replace(/筽(?=a)/g, "O ").replace(/[Ö筽]/g, "O"),
      2,
      ["筽a", "Öa"],
    ],
    ["several outputs", (text) => [text, text.replace(/\p{Nd}/gu, "#")], 2, ["a٣b𝟗"]],
  ])("%s", async (_, fn, rank, more) => {
    const outcome = await expectLearned(fn, { examples: more.slice(0, Number(_.includes("pair"))) }, more);
    expect([outcome.rank, outcome.model.alphabet.characters.size]).toEqual([rank, CharSet.all.size]);
    expect(summarize(outcome)).toMatch(/^Over all of Unicode, .* Every character was asked: \d+ between all states, /);
  });

  test("by the subsequential algorithm", async () => {
    const fn = (text) => text.replace(/\s+/g, " ").replace(/[^\0-~]/gu, (c) => `&#${c.codePointAt(0)};`);
    const { model } = await expectLearned(fn, { algorithm: "subsequential" });
    expect([model.states, isDeterministic(model), model.alphabet.characters.size]).toEqual([2, true, CharSet.all.size]);
  });

  test("an encoding by bits", async () => {
    const fn = (text) => Array.from(text, (c) => Buffer.from(c).toString("base64")).join(" ");
    const { model } = await expectLearned(fn, { characters: /[\0-\uffff]/u });
    expect(model.rules.flat().some((rule) => rule?.kind === "bits")).toBe(true);
  });
});

describe("characters narrow it", () => {
  test.each([/\p{Script=Greek}/u, "[a-cд]", "[^a-z]"])("to %s", async (characters) => {
    const { model } = await expectLearned((text) => text.toLowerCase(), { characters });
    const wanted = CharSet.all.matching(new RegExp(characters, "u"));
    expect(model.alphabet.characters.format()).toBe(wanted.format());
  });

  test.each([
    [{ characters: "(" }, "is not a regular expression"],
    [{ characters: "ab" }, "matches no single character"],
    [{ characters: "[ab]", alphabet: "ab" }, "not both"],
    [{ characters: "[ab]", examples: ["é"] }, "U+00E9"],
  ])("but not to %j", (options, cause) => expect(learn((text) => text, options)).rejects.toThrow(cause));
});

describe("characters are set aside, and named", () => {
  test("on which the function throws", async () => {
    const fn = (text) => {
      if (/[\0\u2028]/.test(text)) throw new Error("no");
      return text.toUpperCase();
    };
    const outcome = await expectLearned(fn);
    expect(asideOf(outcome)).toEqual([["0 2028", "failure"]]);
    expect(summarize(outcome)).toContain("Set aside: 2 characters [\\u{0}\\u{2028}], on which the function fails.");
  });

  test("but not if it throws on them only in some places", async () => {
    const fn = (text) => (text.endsWith("é") ? JSON.parse("") : text);
    const outcome = await learn(fn, quick);
    expect([outcome.setAside, outcome.model.apply("é"), outcome.model.apply("éa")]).toEqual([undefined, [], ["éa"]]);
    expect(summarize(outcome)).toContain('fails on some inputs, such as "é"');
  });

  test("but an exception within ASCII still ends the run", async () => {
    await expect(learn((text) => decodeURI(text), quick)).rejects.toThrow("threw");
  });

  test("that are normalised", async () => {
    const { model, setAside } = await expectLearned((text) => text.normalize("NFC"));
    expect(setAside.map(({ reason }) => reason)).toEqual(["normalization"]);
    expect(setAside[0].characters.matching(/[^\p{M}\u1100-\u11ff\u{16d40}-\u{16d7f}]/u).size).toBe(0);
    expect(model.apply("\u212b")).toEqual(["Å"]);
  });

  test("that are cut in half", async () => {
    expect(asideOf(await expectLearned((text) => text.slice(0, 1), { characters: "[^\\p{Lo}]" }))[0][1]).toBe("halves");
  });

  test("that keep adding states", async () => {
    const fn = (text) => {
      let depth = 0;
      return text.replace(/[«»]/g, (mark) => (mark === "«" ? (depth++, mark) : depth > 0 ? (depth--, mark) : ""));
    };
    const [{ characters, reason }] = (await expectLearned(fn, { characters: "[ab«»é-ӿ]" })).setAside;
    expect([reason, characters.minus(CharSet.of("«»")).size]).toEqual(["states", 0]);
  });

  test("that a limit left no room for", async () => {
    const outcome = await learn((text) => text.replace(/[^\0-~]/gu, (c) => `${(c.codePointAt(0) * 7919) % 1009}`), {
      ...quick,
      maxQueries: 20_000,
    });
    expect([outcome.verdict, outcome.stoppedBy.limit, outcome.model.alphabet.size]).toEqual(["tested", "queries", 98]);
  });
});

test("a slow black box is asked every character in a few thousand queries", async () => {
  let [queries, clock] = [0, Date.now()];
  const { now } = Date;
  Date.now = () => clock;
  try {
    const ask = (inputs) => (
      (queries += inputs.length),
      (clock += 5 * inputs.length),
      inputs.map((text) => text.replace(/[<&\u2028]/g, escape))
    );
    const outcome = await learn({ ask });
    expect(outcome.model.apply("<é\u2028")).toEqual(["%3Cé%u2028"]);
    expect(summarize(outcome)).toContain("Every character was asked");
  } finally {
    Date.now = now;
  }
  expect(queries).toBeLessThan(12_000);
});

test("a machine with classes is learned with a proof", async () => {
  for (let seed = 1; seed <= 8; seed++) {
    const { machine, spelled } = randomClassMachine(seed);
    const { verdict, model } = await learn(machine);
    expect([verdict, compareTransducers(model, spelled).verdict]).toEqual(["proved", "same"]);
  }
});
