// Learning real functions, beside a reference learner. `data` holds blackboxes/ (the functions) and baseline/.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { learn } from "@fstlearn/learner";
import { measure } from "../measure.mjs";

const RANDOM_TESTS = 20_000;
const REPEAT_TESTS = 2000;
const TIMED_ALONE = ["double_metaphone", "quoted_printable", "swap_pairs"];

async function escaper({ cli, scratch, report }) {
  const module = path.join(scratch, "escape.mjs");
  fs.writeFileSync(module, "export default (text) => text.replace(/[&<>\"']/g, (c) => `&#${c.charCodeAt(0)};`);");
  const time = async (...args) => (await measure(() => execFileSync(process.execPath, args), 10)).seconds;
  const [idle, whole] = [
    await time("-e", "0"),
    await time(cli, "learn", module, "-o", path.join(scratch, "escape.json")),
  ];
  report({
    work: "a one-state escaper over Unicode, whole command",
    measured: `${whole.toFixed(3)} s, ${(whole / idle).toFixed(1)} × node -e 0`,
    target: "at most 10 ×",
    met: whole <= 10 * idle,
  });
}

/** Both learners on one function, with the same number of tests, and no hints. */
async function race(target, baseline) {
  const box = await import(pathToFileURL(target.file));
  const pump = target.explosive ? 0 : REPEAT_TESTS;
  const ours = await measure(() =>
    learn(box.default, { alphabet: box.alphabet, tests: RANDOM_TESTS + pump, hints: "" }),
  );
  const theirs = await measure(() =>
    baseline.learn(box.default, [...box.alphabet], { tests: RANDOM_TESTS, midLen: 7, pump }),
  );
  const { verdict, rank, membershipQueries } = ours.result;
  if (verdict !== "tested") throw new Error(`${target.name}: ${verdict}`);
  const cells = ([...box.alphabet].length + 1) * rank ** 2;
  return {
    ...target,
    ours: ours.seconds,
    theirs: theirs.seconds,
    ranks: [rank, theirs.result.rank],
    membershipQueries,
    cells,
  };
}

export default async function (context) {
  const { data, report, skip } = context;
  await escaper(context);
  if (!data) return skip("the functions and the reference learner need --data");
  const load = (file) => import(pathToFileURL(path.join(data, file)));
  const [{ openCorpus }, baseline] = [await load("blackboxes/corpus.mjs"), await load("baseline/learn.mjs")];

  const runs = [];
  for (const tier of ["core", "hard"]) {
    for (const target of openCorpus().filter((target) => target.tier === tier)) runs.push(await race(target, baseline));
  }
  const total = (runs, key) => runs.reduce((sum, run) => sum + run[key], 0);
  function compare(work, runs, factor) {
    const [ours, theirs] = [total(runs, "ours"), total(runs, "theirs")];
    const measured = `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s, ${(theirs / ours).toFixed(1)} times as fast`;
    report({ work, measured, target: `${factor} times`, met: theirs >= factor * ours });
  }
  compare(
    "the core functions",
    runs.filter(({ tier }) => tier === "core"),
    2,
  );
  for (const run of runs.filter(({ name }) => TIMED_ALONE.includes(name))) compare(run.name, [run], 10);
  for (const { name, ranks } of runs.filter(({ ranks }) => ranks[0] !== ranks[1])) {
    report({ work: `${name}, the rank found`, measured: `${ranks[0]} against ${ranks[1]}`, met: ranks[0] > ranks[1] });
  }
  const [queries, cells] = [total(runs, "membershipQueries"), total(runs, "cells")];
  report({
    work: "membership queries, core and hard",
    measured: `${queries}, ${(queries / cells).toFixed(2)} × the sum of (|Σ| + 1) r²`,
    target: "at most 1.5 ×",
    met: queries <= 1.5 * cells,
  });
}
