import { messages as files } from "./files/messages.ts";
import { messages as history } from "./history/messages.ts";
import { messages as status } from "./status/messages.ts";

/** Together, since one import's warnings may come from several readers. */
export const messages = {
  en: { ...files.en, ...status.en, ...history.en },
  ja: { ...files.ja, ...status.ja, ...history.ja },
};

export type Wording = typeof messages.en;
