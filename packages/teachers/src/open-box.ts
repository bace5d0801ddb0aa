import { InputError } from "@fstlearn/algebra";
import { isException, type Answer, type Reply } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { type CheckedBox, rechecking, voting } from "./consistency.js";
import { QueryError, showText } from "./faults.js";
import { Journal } from "./journal/journal.js";
import { checkOrigin } from "./journal/resume.js";
import { type BoxOptions, withDefaults } from "./options.js";
import { Pool } from "./pool.js";
import type { BoxTarget, Declarations, Identity } from "./target.js";

/** A black box that is ready to be asked. Batches are served in the order they were asked. */
export interface OpenBox extends CheckedBox {
  /** What the black box says about its inputs. */
  readonly declared: Declarations;
  /** Tells which black box this is. Call it before the first query. */
  identify(): Promise<Identity>;
  /** Up to 1 MB of the black box's code, for `learn`'s `hints`. Call it before the first query. */
  source(): Promise<string>;
  /** Ends every process and connection, and fails any pending `ask`. Closing again does nothing. */
  close(): Promise<void>;
}

function refuseException(input: string, reply: Reply): Reply {
  if (isException(reply)) throw new QueryError(input, `raised an exception: ${showText(reply.error)}`, true);
  return reply;
}

const exceptionAsNoOutput = (_: string, reply: Reply): Reply => (isException(reply) ? null : reply);

/** Connects to a black box, and resumes its journal if there is one. Close it when done. */
export async function openBox(target: BoxTarget, options: BoxOptions = {}): Promise<OpenBox> {
  const settings = withDefaults(options);
  const { signal, votes, exceptionsAsNoOutput } = settings;
  signal?.throwIfAborted();
  const connection = await target(settings);
  const pool = new Pool(connection, {
    ...settings,
    screen: exceptionsAsNoOutput ? exceptionAsNoOutput : refuseException,
  });
  const abort = (): void => void pool.close(signal?.reason);
  signal?.addEventListener("abort", abort);

  let journal: Journal | undefined;
  let identity: Promise<Identity> | undefined;
  let closing: Promise<void> | undefined;
  const identify = (): Promise<Identity> => (identity ??= Promise.resolve(connection.identify()));
  const close = async (): Promise<void> => {
    signal?.removeEventListener("abort", abort);
    await pool.close(new InputError("the black box is closed"));
    await connection.close();
    journal?.close();
  };
  const checked = (journal?: Journal): CheckedBox => {
    const ask = (inputs: readonly string[]): Promise<Answer[]> => pool.ask(inputs, journal) as Promise<Answer[]>;
    return votes > 1 ? voting(ask, votes, journal) : rechecking(ask, settings.recheckRate, journal);
  };

  try {
    if (settings.journal !== undefined) {
      journal = new Journal(settings.journal, exceptionsAsNoOutput);
      await checkOrigin(journal, await identify(), checked(), { verify: settings.verifyJournal, votes });
      journal.begin(await identify());
      const { unused } = journal.content;
      if (unused > 0)
        settings.onNotice?.(`the journal ${quote(journal.name)} has unusable lines (${unused}), which are skipped`);
    }
    signal?.throwIfAborted();
  } catch (error) {
    await close();
    throw error;
  }
  const source = async (): Promise<string> => (await connection.source?.()) ?? "";
  return {
    ...checked(journal),
    declared: connection.declared ?? {},
    identify,
    source,
    close: () => (closing ??= close()),
  };
}
