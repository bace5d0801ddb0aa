import type { Limit } from "@fstlearn/algebra";
import type { Reply, Survey, SurveyRequest } from "@fstlearn/contracts";
import type { Declarations } from "../target.js";
import type { ModuleName } from "./module-name.js";

/** The host's descriptor for requests, one JSON value a line. The module keeps descriptors 0 to 2 to itself. */
export const REQUEST_DESCRIPTOR = 3;

/** The host's descriptor for its messages. */
export const MESSAGE_DESCRIPTOR = 4;

/** What the host is asked to do. `load` comes before `ask`. A host that watches a module does nothing else. */
export type Request =
  | { readonly kind: "load"; readonly module: ModuleName }
  | { readonly kind: "survey"; readonly module: ModuleName; readonly request: SurveyRequest }
  | { readonly kind: "ask"; readonly inputs: readonly string[]; readonly journal?: string };

/** The module that was loaded. */
export interface Loaded {
  /** The path of its file, or the name of a built-in module. */
  readonly location: string;
  readonly declared: Declarations;
}

/** What the host says. It answers `ask` by one or more `replies`, and any request may end in a fault instead. */
export type Message =
  | { readonly kind: "loaded"; readonly loaded: Loaded }
  | { readonly kind: "survey"; readonly survey: Survey }
  | { readonly kind: "replies"; readonly replies: readonly Reply[] }
  | { readonly kind: "outage"; readonly message: string }
  | { readonly kind: "bad-input"; readonly message: string; readonly input?: string }
  | { readonly kind: "limit"; readonly limit: Limit; readonly message: string; readonly input?: string };
