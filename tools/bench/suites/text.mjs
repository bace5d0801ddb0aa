// Learning real functions with no option, beside the same over ASCII. `data` holds text/ (the functions).
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { measure, REPORT_MEMORY } from "../measure.mjs";

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export default async function ({ data, cli, scratch, report, skip }) {
  if (!data) return skip("text needs --data, with functions in text/");
  const { openCorpus } = await import(pathToFileURL(path.join(data, "blackboxes", "corpus.mjs")));
  const model = path.join(scratch, "text.json");
  async function learn(file, ...options) {
    const args = ["--import", REPORT_MEMORY, cli, "learn", file, "-o", model, "--json", ...options];
    const { seconds, result } = await measure(() => spawnSync(process.execPath, args, { encoding: "utf8" }));
    const { verdict, states } = JSON.parse(result.stdout);
    return { seconds, verdict, states, megabytes: Math.round(result.stderr.trim().split("\n").at(-1) / 1024) };
  }

  const plain = { unicode: [], ascii: [] };
  for (const { name, file, tier } of openCorpus(path.join(data, "text"))) {
    if (tier !== "plain" && tier !== "rich") continue;
    const { seconds, verdict, states, megabytes } = await learn(file);
    report({
      work: name,
      measured: `${verdict}, ${states} states, ${seconds.toFixed(1)} s, ${megabytes} MB, a file of ${fs.statSync(model).size} bytes`,
      target: "30 s and 1 GB",
      met: verdict === "tested" && seconds <= 30 && megabytes <= 1000,
    });
    if (tier !== "plain") continue;
    plain.unicode.push(seconds);
    plain.ascii.push((await learn(file, "--characters", "[\\t\\n\\r -~]")).seconds);
  }
  const [unicode, ascii] = [median(plain.unicode), median(plain.ascii)];
  report({
    work: "the median of the plain functions",
    measured: `${unicode.toFixed(2)} s, and ${ascii.toFixed(2)} s over ASCII`,
    target: "twice the time over ASCII",
    met: unicode <= 2 * ascii,
  });
}
