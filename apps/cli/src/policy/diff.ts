import type { FilePreview } from "@usher/server/policy/files/routes.ts";
import { connect } from "../api-client.ts";
import { readInput } from "../input/read-input.ts";
import { print } from "../output/print.ts";
import { differenceLines, EXIT_FOUND, objectionLines } from "./report.ts";
import { sendFile } from "./send-file.ts";

interface DiffOptions {
  url: string;
  exitCode?: boolean;
  json?: boolean;
}

export async function diffCommand(path: string, options: DiffOptions): Promise<void> {
  const call = connect(options.url);
  const source = await readInput(path);
  const query = { findings: "false" };
  const { findings, undecided, ...preview } = await sendFile<FilePreview>(call, "POST", "/policy/preview", source, {
    query,
  });
  if (options.exitCode && preview.changes.length > 0) process.exitCode = EXIT_FOUND;
  if (options.json) return console.log(JSON.stringify(preview, null, 2));

  const stale = `The saved set has changed since ${source.name} was exported, so the above may undo someone's work.`;
  print([
    ...differenceLines(preview),
    ...objectionLines(preview),
    ...(preview.stale ? [stale] : []),
    `Compared with revision ${preview.revision} (${preview.fingerprint}).`,
  ]);
}
