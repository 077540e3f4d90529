import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { poolsQuery } from "../../api/policy.ts";
import { useCan } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Page } from "../../ui/page.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { ImportInventoryButton } from "../imports/import-inventory-button.tsx";
import { setEdit } from "./edits-store.ts";
import { InventoryEditor } from "./inventory-editor.tsx";
import { poolKey } from "./inventory-edits.ts";
import { messages } from "./messages.ts";
import { withNewServer } from "./pool-draft.ts";

export function ServersPage(): ReactElement {
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const inventory = useQuery(poolsQuery);
  const [selectedKey, select] = useState<string>();

  function addPool(draft = withNewServer({ vendor: "", feature: "", servers: [] })): void {
    const key = `new ${Date.now()}`;
    setEdit(key, { draft });
    select(key);
  }

  const actions = canEdit && (
    <>
      <ImportInventoryButton onMerged={(pool) => select(poolKey(pool))} />
      <Button icon={Plus} onPress={() => addPool()}>
        {t.addPool}
      </Button>
    </>
  );

  return (
    <Page title={t.title} description={t.description} actions={actions}>
      <QueryState query={inventory}>
        {({ pools }) => (
          <InventoryEditor pools={pools} selectedKey={selectedKey} onSelect={select} onAddPool={addPool} />
        )}
      </QueryState>
    </Page>
  );
}
