import { ImportError } from "@usher/importers";
import { type HeldBack, holdBack } from "@usher/importers/options";
import { ApiError } from "../../../../api/api-error.ts";
import { currentLocale } from "../../../../i18n/locale.ts";
import type { PickedFile } from "../../../setup/imports/picked-files.ts";

async function bytesOf(file: File): Promise<Uint8Array> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return new Uint8Array(await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** An options file is read here, so that its passwords are never sent. It is refused as the server would refuse it. */
export async function readHeld(picked: PickedFile | undefined): Promise<HeldBack> {
  const bytes = picked ? await bytesOf(picked.file) : new Uint8Array();
  try {
    return holdBack(bytes, { encoding: picked?.encoding, locale: currentLocale() });
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    throw new ApiError(422, { code: error.code, detail: error.message, question: error.question, file: picked?.name });
  }
}
