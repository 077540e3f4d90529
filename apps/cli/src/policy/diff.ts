import type { FilePreview } from "@usher/server/contract";
import type { Report } from "@usher/simulator";
import { type ApiCall, connect } from "../api-client.ts";
import { readInput } from "../input/read-input.ts";
import { print } from "../output/print.ts";
import { differenceLines, EXIT_FOUND, listUserLines, objectionLines, STALE } from "./report.ts";
import { sendFile } from "./send-file.ts";

interface DiffOptions {
  url: string;
  exitCode?: boolean;
  json?: boolean;
  markdown?: boolean;
  workload?: string;
}

/** Undefined where there is nothing to replay. */
async function compare(call: ApiCall, preview: FilePreview, workloadId?: string): Promise<Report | undefined> {
  if (preview.changes.length === 0) return undefined;
  const edits = preview.edits?.map(({ kind, id, value }) => ({ kind, id, value }));
  const answer = await call("POST", "/compare", { body: { edits, workloadId } });
  return ((await answer.json()) as { run: { report: Report } | null }).run?.report;
}

export async function diffCommand(path: string, options: DiffOptions): Promise<void> {
  const call = connect(options.url);
  const source = await readInput(path);
  const isReview = String(options.markdown === true);
  const query = { findings: isReview, edits: isReview };
  const preview = await sendFile<FilePreview>(call, "POST", "/policy/preview", source, { query });
  if (options.exitCode && preview.changes.length > 0) process.exitCode = EXIT_FOUND;

  if (options.markdown) {
    const { reviewAsMarkdown } = await import("./markdown.ts");
    console.log(reviewAsMarkdown(preview, await compare(call, preview, options.workload)));
  } else if (options.json) {
    const { findings, newFindings, resolvedFindings, undecided, ...unanalysed } = preview;
    console.log(JSON.stringify(unanalysed, null, 2));
  } else {
    print([
      ...differenceLines(preview),
      ...listUserLines(preview),
      ...objectionLines(preview),
      ...(preview.stale ? [STALE] : []),
      `Compared with revision ${preview.revision} (${preview.fingerprint}).`,
    ]);
  }
}
