// `apply` against flookup on compiled rule sets, its memory and its time on one long input, and the exported module.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { seededRandom } from "@fstlearn/algebra";
import { readAtt, writeJavaScript } from "@fstlearn/formats";
import { measure, REPORT_MEMORY } from "../measure.mjs";

const WORDS = 2_000_000;
/** A rule that leaves nearly all of this text to its identity arc. */
const WIDE = {
  name: "Greek and Chinese",
  rule: "regex σ -> ς || _ .#. ;",
  blocks: [
    [0x3b1, 25],
    [0x4e00, 3000],
  ],
};

/** Words, each from one of these blocks of code points. */
function randomWords(count, blocks = [[97, 26]]) {
  const random = seededRandom(1);
  return Array.from({ length: count }, (_, i) => {
    const [first, size] = blocks[i % blocks.length];
    return String.fromCharCode(...Array.from({ length: 5 + random.below(11) }, () => first + random.below(size)));
  });
}

/** Runs a command from one file to another, and returns its standard error. */
function pipe([program, ...args], from, to) {
  const files = [fs.openSync(from, "r"), fs.openSync(to, "w")];
  const { status, stderr } = spawnSync(program, args, { stdio: [...files, "pipe"], encoding: "utf8" });
  files.forEach((file) => fs.closeSync(file));
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return stderr;
}

/** The two tools order the outputs of an input differently. */
function checkSameLines(left, right) {
  const sorted = (file) => execFileSync("sh", ["-c", 'LC_ALL=C sort "$0" | cksum', file], { encoding: "utf8" });
  if (sorted(left) !== sorted(right)) throw new Error("apply and flookup disagree");
}

async function exportedModule(name, att, words, { scratch, report }) {
  const machine = readAtt(fs.readFileSync(att, "utf8"));
  const file = path.join(scratch, `${name}.mjs`);
  fs.writeFileSync(file, writeJavaScript(machine));
  const { default: exported } = await import(pathToFileURL(file));
  const time = (apply) => measure(() => words.reduce((sum, word) => sum + apply(word).at(-1).length, 0), 3);
  const [library, module] = [await time((word) => machine.apply(word)), await time(exported)];
  if (library.result !== module.result) throw new Error("the library and the export disagree");
  const rate = ({ seconds }) => `${(words.length / seconds / 1e6).toFixed(2)} million words/s`;
  report({ work: `${name}, from code`, measured: `library ${rate(library)}, exported module ${rate(module)}` });
}

/** Compiles a foma script, times both tools on a file of words, and returns our command. */
async function race(name, rules, words, { cli, scratch, report }) {
  const at = (name) => path.join(scratch, name);
  execFileSync("foma", ["-q", "-l", rules, "-e", "save stack rules.bin", "-e", "write att rules.att", "-s"], {
    cwd: scratch,
  });
  const apply = [process.execPath, cli, "apply", at("rules.att")];
  const peer = await measure(() => pipe(["flookup", "-i", "-I", "1", at("rules.bin")], words, at("theirs")), 3);
  const own = await measure(() => pipe(apply, words, at("ours")), 3);
  checkSameLines(at("ours"), at("theirs"));
  const ratio = peer.seconds / own.seconds;
  report({
    work: `${name}, 2 million words`,
    measured: `${own.seconds.toFixed(2)} s, ${ratio.toFixed(1)} times as fast as flookup`,
    target: "2 times",
    met: ratio >= 2,
  });
  return apply;
}

export default async function (context) {
  const { data, scratch, report, skip } = context;
  if (!data) return skip("apply needs --data, with foma rule sets in rules/");
  if (spawnSync("flookup", ["-v"]).error) return skip("apply needs foma");
  const at = (name) => path.join(scratch, name);
  const words = randomWords(WORDS);
  const letters = words.join("");
  fs.writeFileSync(at("words"), `${words.join("\n")}\n`);
  fs.writeFileSync(at("quarter"), `${words.slice(0, WORDS / 4).join("\n")}\n`);

  for (const file of fs.readdirSync(path.join(data, "rules"))) {
    const { name } = path.parse(file);
    const apply = await race(name, path.join(data, "rules", file), at("words"), context);
    const megabytes = (input) =>
      Math.round(pipe(apply.toSpliced(1, 0, "--import", REPORT_MEMORY), at(input), at("ours")) / 1024);
    report({
      work: `${name}, memory`,
      measured: `${megabytes("quarter")} MB for 500,000 words, ${megabytes("words")} MB for 2 million`,
    });

    // Under optional rules a long input has exponentially many outputs.
    if (readAtt(fs.readFileSync(at("rules.att"), "utf8")).count(letters.slice(0, 1000)) === 1n) {
      const seconds = [];
      for (const length of [2e6, 1e7]) {
        fs.writeFileSync(at("long"), letters.slice(0, length));
        seconds.push((await measure(() => pipe(apply, at("long"), at("ours")), 3)).seconds);
      }
      report({
        work: `${name}, one input`,
        measured: `${seconds[0].toFixed(2)} s for 2 MB, ${seconds[1].toFixed(2)} s for 10 MB`,
        target: "linear",
        met: seconds[1] <= 5 * seconds[0],
      });
    }
    await exportedModule(name, at("rules.att"), words.slice(0, WORDS / 10), context);
  }
  fs.writeFileSync(at("wide.foma"), WIDE.rule);
  fs.writeFileSync(at("words"), `${randomWords(WORDS, WIDE.blocks).join("\n")}\n`);
  await race(WIDE.name, at("wide.foma"), at("words"), context);
}
