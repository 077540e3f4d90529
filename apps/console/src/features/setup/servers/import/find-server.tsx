import { useMutation, useQuery } from "@tanstack/react-query";
import type { DiscoveryRoutes } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { createClient, json } from "../../../../api/client.ts";
import { poolsQuery } from "../../../../api/policy.ts";
import { queryClient } from "../../../../api/query-client.ts";
import { useCan } from "../../../../api/session.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { ErrorState } from "../../../../ui/error-state.tsx";
import { onDemand } from "../../../../ui/on-demand.tsx";
import { QueryState } from "../../../../ui/query-state.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import type { MergeDialogProps, Merging } from "./merge-dialog.tsx";
import { messages } from "./messages.ts";

type FindServerProps = Partial<Pick<MergeDialogProps, "onMerged">>;

const api = createClient<DiscoveryRoutes>();
const MergeDialog = onDemand(async () => (await import("./merge-dialog.tsx")).MergeDialog);

function AddressForm({ onMerged }: FindServerProps): ReactElement {
  const t = useMessages(messages);
  const [server, setServer] = useState("");
  const find = useMutation({
    async mutationFn(): Promise<Merging> {
      const report = await json(api.polls.discover.$post({ json: { server } }));
      return { report, current: await queryClient.fetchQuery({ ...poolsQuery, staleTime: 0 }) };
    },
  });
  const isBlank = server.trim() === "";
  return (
    <>
      <form
        className="flex flex-wrap items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isBlank && !find.isPending) find.mutate();
        }}
      >
        <TextField
          mono
          label={t.address}
          className="w-80 max-w-full"
          placeholder="27000@lic01.example.com"
          value={server}
          onChange={setServer}
        />
        <Button type="submit" isDisabled={isBlank} isPending={find.isPending}>
          {t.find}
        </Button>
      </form>
      <p className="text-xs text-muted">{t.help}</p>
      {find.isError && <ErrorState error={find.error} />}
      {find.data && (
        <MergeDialog
          {...find.data}
          onBack={find.reset}
          onClose={find.reset}
          onMerged={(pool) => {
            setServer("");
            onMerged?.(pool);
          }}
        />
      )}
    </>
  );
}

/** Finds a licence server's pools from its address. They are saved as an import is, and polled from then on. */
export function FindServer(props: FindServerProps): ReactElement {
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const polling = useQuery({ queryKey: ["pollable managers"], queryFn: () => json(api.polls.managers.$get()) });
  return (
    <div className="flex flex-col gap-2">
      <QueryState query={polling}>
        {({ managers }) =>
          managers.length > 0 && canEdit ? (
            <AddressForm {...props} />
          ) : (
            <p className="text-xs text-muted">{managers.length > 0 ? t.editorsOnly : t.noProgram}</p>
          )
        }
      </QueryState>
    </div>
  );
}
