import { licenceVariable, MANAGERS } from "@usher/importers";
import type { ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { messages } from "./messages.ts";
import type { PoolDraft } from "./pool-draft.ts";

/** Says what Usher cannot do, or has not tried, with the licence managers of a pool's servers. */
export function ManagerNote({ draft: { vendor, servers } }: { draft: PoolDraft }): ReactNode {
  const t = useMessages(messages);
  const sentences = [...new Set(servers.flatMap(({ manager }) => manager || []))].flatMap((id) => {
    if (id === "other") return [t.pushedAsJson, t.notSteered];
    const { name, isUntried } = MANAGERS[id];
    return [isUntried ? t.untried(name) : [], licenceVariable(id, vendor) ? [] : t.notSteered].flat();
  });
  return sentences.length > 0 && <Callout tone="neutral">{[...new Set(sentences)].join(" ")}</Callout>;
}
