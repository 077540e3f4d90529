import type { Decided, Entry } from "./activity.ts";
import { ASKER, ColumnReader, type Layout, packColumns, requestColumn, schedulerJobColumn, within } from "./columns.ts";

/** A decision, with the journal's entry that it was made in and its place there. */
export interface DecisionRow extends Omit<Entry, "activities"> {
  place: number;
  decided: Decided;
}

const DECIDED = within((row: DecisionRow) => row.decided, {
  numbers: { ...ASKER.numbers, queued: (decided) => decided.queued || undefined },
  texts: {
    ...ASKER.texts,
    step: (decided) => decided.step,
    outcome: (decided) => decided.outcome,
    server: (decided) => decided.server,
    decidedBy: (decided) => decided.decidedBy,
    by: (decided) => decided.by,
    verdict: ({ verdict }) => verdict && JSON.stringify([verdict.decision, verdict.situation]),
  },
});

const LAYOUT: Layout<DecisionRow> = {
  numbers: {
    ...DECIDED.numbers,
    seq: (row) => row.seq,
    place: (row) => row.place,
    at: (row) => row.at,
    revision: (row) => row.revision,
  },
  texts: DECIDED.texts,
};

export function packDecisions(rows: readonly DecisionRow[]): Promise<Buffer> {
  return packColumns(rows, LAYOUT);
}

function parseVerdict(text: string): Decided["verdict"] {
  const [decision, situation] = JSON.parse(text);
  return { decision, situation: situation ?? undefined };
}

export function unpackDecisions(data: Uint8Array): DecisionRow[] {
  const reader = new ColumnReader(data);
  const seq = reader.number("seq");
  const place = reader.number("place");
  const at = reader.number("at");
  const revision = reader.number("revision");
  const step = reader.text("step");
  const outcome = reader.text("outcome");
  const request = requestColumn(reader);
  const schedulerJob = schedulerJobColumn(reader);
  const server = reader.text("server");
  const decidedBy = reader.text("decidedBy");
  const queued = reader.number("queued");
  const by = reader.text("by");
  const verdict = reader.text("verdict", parseVerdict);
  return Array.from({ length: reader.count }, (_, row) => ({
    seq: seq(row) as number,
    place: place(row) as number,
    at: at(row) as number,
    revision: revision(row) as number,
    decided: {
      type: "decided",
      step: step(row) as Decided["step"],
      outcome: outcome(row) as Decided["outcome"],
      request: request(row),
      schedulerJob: schedulerJob(row),
      server: server(row),
      decidedBy: decidedBy(row),
      queued: queued(row) === 1,
      by: by(row),
      verdict: verdict(row),
    },
  }));
}
