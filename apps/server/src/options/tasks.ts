import { DAY_MS, type PolicySet } from "@usher/engine";
import { decodeText } from "@usher/importers";
import {
  type ExportedOptions,
  exportOptions,
  ImportFirst,
  type MadeDocument,
  type NewlyRefused,
  newlyRefused,
  type OptionsExport,
} from "@usher/importers/options";
import type { HistorySupplies } from "../history/holdings.ts";
import { Problem } from "../http/problem.ts";
import { type ImportInput, refusing } from "../imports/tasks.ts";
import type { StoredPast } from "./past.ts";
import { readRecentUse } from "./recent-use.ts";

const RECENT_DAYS = 30;

export interface OptionsContext {
  policy(revision: number): Promise<PolicySet>;
  past(query: { vendor: string; revision: number }): Promise<StoredPast>;
  history: HistorySupplies;
}

export interface ExportAnswer extends ExportedOptions {
  revision: number;
  newlyRefused: NewlyRefused[];
  /** What that was tried on. Nobody, where nothing has changed. */
  recent: { days: number; users: number };
}

type ExportInput = ImportInput & Pick<OptionsExport, "vendor" | "manager">;

async function answer(input: ExportInput, context: OptionsContext): Promise<ExportAnswer> {
  const { body, vendor, manager, revision, locale, now } = input;
  // Decoding drops a byte-order mark, which the answer must keep.
  const mark = Buffer.from(body.subarray(0, 3)).toString() === "\uFEFF" ? "\uFEFF" : "";
  const text = mark + decodeText(body, input);
  const current = await context.policy(revision);
  const { versions, deleted } = await context.past({ vendor, revision });
  const imported = versions.flatMap(({ kind, id, json }) =>
    json === null ? [] : ({ kind, id, value: JSON.parse(json) } as MadeDocument),
  );
  const exported = exportOptions(text, { vendor, manager, current, locale, past: { imported, deleted } });

  const period = { from: now - RECENT_DAYS * DAY_MS, to: now + 1 };
  const uses = exported.changed ? await readRecentUse(context.history, vendor, period) : [];
  return {
    ...exported,
    revision,
    newlyRefused: newlyRefused([text, exported.text], uses, { vendor, current, manager: exported.manager }),
    recent: { days: RECENT_DAYS, users: new Set(uses.map(({ user }) => user)).size },
  };
}

export const tasks = {
  export: (input: ExportInput, context: OptionsContext): Promise<ExportAnswer> =>
    refusing(() => answer(input, context)).catch((error) => {
      throw error instanceof ImportFirst
        ? new Problem(409, "ImportFirst", error.message, { lines: error.lines })
        : error;
    }),
};
