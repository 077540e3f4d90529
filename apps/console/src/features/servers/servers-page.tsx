import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { poolLabel } from "@usher/engine";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { poolsQuery } from "../../api/policy.ts";
import { useCan } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Page } from "../../ui/page.tsx";
import { QueryState } from "../../ui/query-state.tsx";
import { ImportInventoryButton } from "../imports/import-inventory-button.tsx";
import { InventoryEditor } from "./inventory-editor.tsx";
import { messages } from "./messages.ts";
import { withNewServer } from "./pool-draft.ts";
import { useInventoryDraft } from "./use-inventory-draft.ts";

export function ServersPage(): ReactElement {
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const inventory = useQuery(poolsQuery);
  const [selectedKey, select] = useState(useSearch({ strict: false }).pool);
  const control = useInventoryDraft();

  function addPool(draft = withNewServer({ vendor: "", feature: "", servers: [] })): void {
    const key = `new ${Date.now()}`;
    control.setChange(key, { draft });
    select(key);
  }

  const actions = (
    <>
      <ImportInventoryButton onMerged={(pool) => select(poolLabel(pool))} />
      {canEdit && (
        <Button icon={Plus} onPress={() => addPool()}>
          {t.addPool}
        </Button>
      )}
    </>
  );

  return (
    <Page title={t.title} description={t.description} actions={actions}>
      <QueryState query={inventory}>
        {({ pools, revision }) => (
          <InventoryEditor
            pools={pools}
            revision={revision}
            control={control}
            selectedKey={selectedKey}
            onSelect={select}
            onAddPool={addPool}
          />
        )}
      </QueryState>
    </Page>
  );
}
