// Runs the user's function, the learner and Graphviz, none of which the page could interrupt on its own thread.
import { InputError, LimitError } from "@fstlearn/algebra";
import type { StringFunction } from "@fstlearn/contracts";
import { drawSvg } from "@fstlearn/formats/drawing";
import { writeModel } from "@fstlearn/formats/model";
import { learn, setAsideIn, summarize, type LearnOptions, type Progress } from "@fstlearn/learner";

/** The work done so far. */
export type Figures = Pick<Progress, "states" | "membershipQueries" | "testQueries">;

/** What the worker tells the page. Each kind but `progress` is the last. */
export type Report =
  | { kind: "progress"; figures: Figures }
  | { kind: "gave-up"; figures: Figures; summary: string }
  | { kind: "learned"; figures: Figures; summary: string; model: string; svg?: string; note: string; sample: string }
  | { kind: "failed"; message: string };

type UserModule = Pick<LearnOptions, "alphabet" | "characters" | "examples"> & { default?: StringFunction };

const LIMITS = { maxStates: 100, maxSeconds: 30 };
const DRAWN_STATES = 30;
const MILLISECONDS_BETWEEN_REPORTS = 50;

let lastReport = 0;
function onProgress(figures: Figures): void {
  if (Date.now() - lastReport < MILLISECONDS_BETWEEN_REPORTS) return;
  lastReport = Date.now();
  postMessage({ kind: "progress", figures } satisfies Report);
}

async function learnSource(source: string): Promise<Report> {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const { default: target, alphabet, characters, examples }: UserModule = await import(/* @vite-ignore */ url);
  if (typeof target !== "function") throw new InputError("write `export default` before your function");

  const outcome = await learn(target, { alphabet, characters, examples, onProgress, ...LIMITS });
  const { model, verdict, rank, membershipQueries, testQueries } = outcome;
  const figures = { states: model.states, membershipQueries, testQueries };
  const summary = summarize(outcome);
  if (verdict === "gave-up") return { kind: "gave-up", figures, summary };

  let note = model.states > DRAWN_STATES ? `Only the first ${DRAWN_STATES} states are drawn.` : "";
  const svg = await drawSvg(model, { maxStates: DRAWN_STATES }).catch((error: unknown) => {
    if (!(error instanceof LimitError)) throw error;
    note = `Not drawn: ${error.message}.`;
    return undefined;
  });
  const file = writeModel(model, { verdict, rank, summary, setAside: setAsideIn(outcome) });
  return { kind: "learned", figures, summary, model: file, svg, note, sample: examples?.[0] ?? "" };
}

addEventListener("message", ({ data }: MessageEvent<string>) => {
  void learnSource(data)
    .catch((error: unknown): Report => {
      return { kind: "failed", message: error instanceof InputError ? error.message : String(error) };
    })
    .then((report) => postMessage(report));
});
