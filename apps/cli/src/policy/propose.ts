import { basename } from "node:path";
import type { FilePreview, ProposalDetail } from "@usher/server/contract";
import { connect } from "../api-client.ts";
import { readInput } from "../input/read-input.ts";
import { print } from "../output/print.ts";
import { differenceLines, EXIT_FOUND, listUserLines, OUT_OF_DATE, objectionLines } from "./report.ts";
import { sendFile } from "./send-file.ts";

interface ProposeOptions {
  url: string;
  title?: string;
  description?: string;
  basedOn?: string;
  force?: boolean;
  json?: boolean;
}

export async function proposeCommand(path: string, options: ProposeOptions): Promise<void> {
  const { url, description, basedOn, force, json } = options;
  const call = connect(url);
  const source = await readInput(path);
  const query = { findings: "false", edits: "true" };
  const preview = await sendFile<FilePreview>(call, "POST", "/policy/preview", source, { query });
  const { edits = [] } = preview;
  if (edits.length === 0) {
    const why =
      preview.changes.length === 0 ? "No changes" : "Only the order of pools differs, which a proposal does not hold";
    return print([json ? "null" : `${why}, so nothing was proposed.`]);
  }
  if (!force && (basedOn === undefined ? preview.stale : basedOn !== preview.fingerprint)) {
    process.exitCode = EXIT_FOUND;
    return print(["usher: nothing was proposed.", ...OUT_OF_DATE], process.stderr);
  }

  const title = options.title ?? `Changes from ${basename(source.name)}`;
  const answer = await call("POST", "/proposals", { body: { title, description, edits } });
  const { edits: _sent, ...proposal } = (await answer.json()) as ProposalDetail;
  const address = `${url.replace(/\/+$/, "")}/proposals/${proposal.id}`;
  if (json) return console.log(JSON.stringify({ ...proposal, url: address }, null, 2));
  print([
    ...differenceLines(preview),
    ...listUserLines(preview),
    ...objectionLines(preview),
    `Opened proposal ${proposal.id}: ${address}`,
  ]);
}
