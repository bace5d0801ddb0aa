/** A regular expression, as data. */
export interface PatternClue {
  /** Its text. */
  readonly source: string;
  /** Its flags. */
  readonly flags: string;
}

/**
 * What a function's code tells about the inputs that matter to it. Tests leave the process, so all but `literals` hold
 * only what the code matches or compares text with.
 */
export interface Clues {
  /** The strings that text is searched for or compared with. */
  readonly needles: readonly string[];
  /** The regular expressions. */
  readonly patterns: readonly PatternClue[];
  /** The keys and members of the collections that text is looked up in. */
  readonly entries: readonly string[];
  /** Whole numbers, which may be lengths or the codes of characters. */
  readonly numbers: readonly number[];
  /** The numbers that are used as lengths. */
  readonly lengths: readonly number[];
  /** For each branch that is yet to be reached, the needles in the conditions around it, outermost first. */
  readonly guards: readonly (readonly string[])[];
  /** Inputs that each reached code that no earlier one had. */
  readonly inputs: readonly string[];
  /** The other strings. They may be secrets, so they are tried only where a survey {@link Survey.isSealed}. */
  readonly literals: readonly string[];
}

/** A branch that no watched input reached. */
export interface Branch {
  /** The path of its file. */
  readonly file: string;
  /** Its first line, counted from 1. */
  readonly line: number;
}

/** How much of the functions that ran was reached while they were watched. */
export interface CodeCoverage {
  /** How many inputs were watched. */
  readonly inputs: number;
  /** How many branches those functions have. A function's body counts as one. */
  readonly branches: number;
  /** Those that no input reached. */
  readonly unreached: readonly Branch[];
  /** How many functions hid their branches, because the engine had compiled them before watching began. */
  readonly opaqueFunctions: number;
}

/** What watching a function showed. */
export interface Survey {
  /** What its code looks for. */
  readonly clues: Clues;
  /** Absent if the engine does not tell which code runs. */
  readonly coverage?: CodeCoverage;
  /** Whether an input is sure to stay in the process: the function does no I/O, and no journal records it. */
  readonly isSealed: boolean;
}

/** How to watch a function. It can be sent as JSON. */
export interface SurveyRequest {
  /** Seeds the choice of inputs. */
  readonly seed: number;
  /** The input symbols, and what stands between them if they are tokens. Without it, inputs range over all text. */
  readonly alphabet?: {
    /** The characters or tokens. */
    readonly symbols: readonly string[];
    /** What stands between tokens. */
    readonly separator?: string;
    /** In place of symbols: ranges of code points, as `CharSet.parse` reads them. */
    readonly characters?: string;
  };
  /** Inputs to start from. */
  readonly examples: readonly string[];
  /** The most inputs to try. */
  readonly maxInputs: number;
  /** Whether the inputs that come of the survey will be stored, as in a journal. Then it is never sealed. */
  readonly isRecorded?: boolean;
}
