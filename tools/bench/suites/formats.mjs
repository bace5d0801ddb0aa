// Reads, writes and draws random Mealy machines at two sizes, which shows how each format scales.
import { seededRandom } from "@fstlearn/algebra";
import { compareTransducers } from "@fstlearn/automata";
import { drawSvg, readAtt, readMealy, readModel, writeAtt, writeMealy, writeModel } from "@fstlearn/formats";
import { measure } from "../measure.mjs";

function randomMealy(states, inputs) {
  const random = seededRandom(1);
  const edges = Array.from({ length: states * inputs }, (_, i) => {
    const label = `in${i % inputs}/out${random.below(5)}`;
    return `s${Math.floor(i / inputs)} -> s${random.below(states)} [label="${label}"];\n`;
  });
  return readMealy(`digraph {\n__start0 -> s0;\n${edges.join("")}}`);
}

const formats = {
  "model file": [writeModel, (text) => readModel(text).model],
  "AT&T text": [(machine) => writeAtt(machine, "openfst"), ({ text, symbols }) => readAtt(text, { symbols })],
  "Mealy DOT": [writeMealy, readMealy],
};
const milliseconds = ({ seconds }) => `${Math.round(seconds * 1000)} ms`;

export default async function ({ report }) {
  for (const states of [100, 1000]) {
    const machine = randomMealy(states, 10);
    for (const [name, [write, read]] of Object.entries(formats)) {
      const written = await measure(() => write(machine), 3);
      const back = await measure(() => read(written.result), 3);
      if (compareTransducers(machine, back.result).verdict !== "same") throw new Error(`${name} changed the machine`);
      report({
        work: `${name}, ${states * 10} arcs`,
        measured: `write ${milliseconds(written)}, read ${milliseconds(back)}`,
      });
    }
  }
  for (const states of [20, 200]) {
    const machine = randomMealy(states, 5);
    report({ work: `SVG, ${states} states × 5 inputs`, measured: milliseconds(await measure(() => drawSvg(machine))) });
  }
}
