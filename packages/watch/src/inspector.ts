// The engine's inspector, where there is one. In a browser there is none.

/** A stretch of a script, and how often it ran. */
export interface Range {
  readonly startOffset: number;
  readonly endOffset: number;
  readonly count: number;
}

/** What ran in one script since the last look. A function's first range is the whole of it. */
export interface ScriptCoverage {
  readonly scriptId: string;
  readonly url: string;
  readonly functions: readonly {
    readonly functionName: string;
    readonly ranges: readonly Range[];
    readonly isBlockCoverage: boolean;
  }[];
}

/** What the engine knows about a function. */
export interface Insides {
  /** The script that it is in, unless it is built in or bound. */
  readonly scriptId?: string;
  /** The variables around it, innermost scope first and the global object last. */
  readonly scopes: readonly object[];
  /** For a bound function: what it calls, on what, and with which arguments. */
  readonly bound: readonly unknown[];
}

/** A script that the engine has compiled. */
export interface Script {
  readonly url: string;
  readonly sourceMapURL?: string;
}

interface Session {
  connect(): void;
  disconnect(): void;
  on(event: string, listener: (message: { params: Script & { scriptId: string } }) => void): void;
  post(method: string, parameters: object, callback: (error: Error | null, result: unknown) => void): void;
}

interface Remote {
  readonly objectId?: string;
  readonly value?: { readonly scriptId?: string };
}

/** One of Node's own modules, or nothing in a browser. */
export const builtIn = <Module>(name: string): Module | undefined =>
  (globalThis as { process?: { getBuiltinModule?(name: string): Module } }).process?.getBuiltinModule?.(name);

const PROBE = "fstlearn:probe";

/** A session with the inspector of this thread, which answers at once. */
export class Inspector {
  /** The scripts by their ids. It is empty unless {@link startCoverage} succeeded. */
  readonly scripts = new Map<string, Script>();
  /** Values pass to and from the inspector through this object. */
  private readonly hatch: { value?: unknown } = {};
  private readonly hatchId: string;
  private readonly known = new WeakMap<object, Insides>();

  private constructor(
    private readonly session: Session,
    private readonly run: (code: string, filename?: string) => unknown,
  ) {
    session.connect();
    // Under a test runner, the inspector's global object is not ours.
    const global = run("globalThis") as Record<symbol, unknown>;
    global[Symbol.for(PROBE)] = this.hatch;
    const expression = `globalThis[Symbol.for("${PROBE}")]`;
    this.hatchId = this.post<{ result: Remote }>("Runtime.evaluate", { expression }).result.objectId!;
    delete global[Symbol.for(PROBE)];
  }

  /** Connects, unless the engine has no inspector or forbids it. */
  static open(): Inspector | undefined {
    try {
      const { Session } = builtIn<{ Session: new () => Session }>("node:inspector")!;
      const { runInThisContext } = builtIn<{ runInThisContext: Inspector["run"] }>("node:vm")!;
      return new Inspector(new Session(), runInThisContext);
    } catch {
      return undefined;
    }
  }

  /** Starts counting the branches that run, and says whether it did. The engine has one set of counters. */
  startCoverage(): boolean {
    if (this.isCoverageTaken()) return false;
    this.session.on("Debugger.scriptParsed", ({ params }) => this.scripts.set(params.scriptId, params));
    this.post("Debugger.enable");
    this.post("Debugger.setSkipAllPauses", { skip: true });
    this.post("Profiler.enable");
    this.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
    return true;
  }

  /** What has run since the last call. */
  takeCoverage(): readonly ScriptCoverage[] {
    return this.post<{ result: ScriptCoverage[] }>("Profiler.takePreciseCoverage").result;
  }

  sourceOf(scriptId: string): string {
    return this.post<{ scriptSource: string }>("Debugger.getScriptSource", { scriptId }).scriptSource;
  }

  /** Looks into a function without calling it. Its variables are as they were at the first look. */
  insidesOf(fn: object): Insides {
    if (this.known.has(fn)) return this.known.get(fn)!;
    this.hatch.value = fn;
    const { objectId } = this.callOnHatch("function () { return this.value; }");
    const { internalProperties = [] } = this.post<{ internalProperties?: { name: string; value: Remote }[] }>(
      "Runtime.getProperties",
      { objectId, ownProperties: true },
    );
    const remote = (name: string): Remote | undefined => internalProperties.find((one) => one.name === name)?.value;
    const fetch = (name: string): unknown => {
      const { objectId } = remote(name) ?? {};
      if (objectId) this.callOnHatch("function (value) { this.value = value; }", { objectId });
      return objectId && this.hatch.value;
    };
    const scopes = Array.from((fetch("[[Scopes]]") ?? []) as ArrayLike<{ object: object }>, ({ object }) => object);
    const bound = remote("[[TargetFunction]]")
      ? ["[[TargetFunction]]", "[[BoundThis]]", "[[BoundArgs]]"].map(fetch)
      : [];
    const insides = { scriptId: remote("[[FunctionLocation]]")?.value?.scriptId, scopes, bound };
    this.known.set(fn, insides);
    return insides;
  }

  /** Ends the session, and with it the counting. */
  close(): void {
    this.session.disconnect();
  }

  /**
   * Whether a coverage tool is at work, whose counts would be lost. No call tells that, but only then does the engine
   * count exactly: once for a function that was entered and never returned, and never for one that was not called.
   */
  private isCoverageTaken(): boolean {
    // The brackets have each function compiled at once.
    const probe =
      "[(function idle() {}), (function thrower() { throw 0; })].map((f, i) => { try { i && f(); } catch {} return f; })";
    this.hatch.value = this.run(probe, PROBE);
    const { result } = this.post<{ result: ScriptCoverage[] }>("Profiler.getBestEffortCoverage");
    const functions = result.findLast(({ url }) => url === PROBE)?.functions ?? [];
    const countOf = (name: string): number | undefined =>
      functions.find(({ functionName }) => functionName === name)?.ranges[0].count;
    return countOf("thrower") === 1 && countOf("idle") === 0;
  }

  private callOnHatch(functionDeclaration: string, ...values: Remote[]): Remote {
    const parameters = { objectId: this.hatchId, functionDeclaration, arguments: values };
    return this.post<{ result: Remote }>("Runtime.callFunctionOn", parameters).result;
  }

  private post<Result>(method: string, parameters = {}): Result {
    let reply: [Error | null, unknown] | undefined;
    this.session.post(method, parameters, (...given) => (reply = given));
    if (reply![0]) throw reply![0];
    return reply![1] as Result;
  }
}
