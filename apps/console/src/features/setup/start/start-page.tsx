import { useQuery } from "@tanstack/react-query";
import { addressOf, poolLabel } from "@usher/engine";
import type { FileUse } from "@usher/importers";
import { type ReactElement, useState } from "react";
import { useStore } from "zustand";
import { poolsQuery, rulesQuery } from "../../../api/policy.ts";
import { useCan } from "../../../api/session.ts";
import { workloadsQuery } from "../../../api/simulation.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { FileDrop } from "../../../ui/file-drop.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { USUAL_LIVE } from "../../plan/advice/use-workload-choice.ts";
import type { SeenPools } from "../../policy/draft/pool-edits.ts";
import { ImportOptionsDialog } from "../../policy/options-file/import/import-options-dialog.tsx";
import { FileList } from "../imports/file-list.tsx";
import { ImportHistoryDialog } from "../imports/history/import-history-dialog.tsx";
import { createPickedFiles, type PickedFile } from "../imports/picked-files.ts";
import { FindServer } from "../servers/import/find-server.tsx";
import { ImportInventoryDialog } from "../servers/import/import-inventory-dialog.tsx";
import { EnforceStep } from "./enforce-step.tsx";
import { messages } from "./messages.ts";
import { PricesDialog } from "./prices-dialog.tsx";
import { Step, Task } from "./step.tsx";

/** Outlives the page, so that a look at Servers or Rules loses no file. */
const dropped = createPickedFiles();

function Steps({ inventory }: { inventory: SeenPools }): ReactElement {
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const picked = useStore(dropped);
  const rules = useQuery(rulesQuery).data?.meta.filter(({ builtIn, sample }) => !builtIn && !sample).length ?? 0;
  const workloads = useQuery(workloadsQuery).data?.filter(({ source }) => source === "import") ?? [];
  const [open, setOpen] = useState<"inventory" | "prices" | "history" | PickedFile>();
  const close = (): void => setOpen(undefined);

  const waiting = (wanted: FileUse): PickedFile[] => picked.files.filter(({ use }) => use === wanted);
  const [reports, optionFiles, histories] = [waiting("inventory"), waiting("policy"), waiting("history")];
  const [next] = [...reports, ...optionFiles, ...histories];
  const { pools } = inventory;
  const hasPools = pools.length > 0;
  const priced = new Set(
    pools.flatMap(({ servers }) => servers.filter((server) => server.costPerSeatHour > 0).map(addressOf)),
  ).size;
  const [latest] = workloads;

  function review(files: PickedFile[], label: string, dialog: typeof open): ReactElement | false {
    return (
      files[0] !== undefined && (
        <Button
          key={files[0].key}
          className="max-w-full"
          variant={files[0] === next ? "primary" : undefined}
          onPress={() => setOpen(dialog)}
        >
          <span className="truncate">{label}</span>
        </Button>
      )
    );
  }

  return (
    <>
      <ol aria-label={t.steps} className="card divide-y">
        <Step
          name="watch"
          done={reports.length === 0 && hasPools && t.watch.done(pools.length)}
          actions={
            review(reports, t.review(reports.length), "inventory") ||
            (hasPools ? (
              <ButtonLink to="/live">{t.watch.seeSeats}</ButtonLink>
            ) : (
              <ButtonLink to="/servers">{t.watch.typeIn}</ButtonLink>
            ))
          }
        >
          <FindServer />
          {hasPools && (
            <Task actions={canEdit && <Button onPress={() => setOpen("prices")}>{t.setPrices}</Button>}>
              {priced > 0 ? t.priced(priced) : t.pricesHelp}
            </Task>
          )}
        </Step>
        <Step
          name="renew"
          done={histories.length === 0 && workloads.length > 0 && t.renew.done(workloads.length)}
          actions={
            review(histories, t.review(histories.length), "history") ||
            ((latest || hasPools) && (
              <ButtonLink
                to="/advice"
                search={{ workload: latest?.id ?? USUAL_LIVE }}
                variant={latest && !next && rules === 0 ? "primary" : undefined}
              >
                {t.renew.open}
              </ButtonLink>
            ))
          }
        />
        <Step
          name="write"
          done={optionFiles.length === 0 && rules > 0 && t.write.done(rules)}
          actions={
            optionFiles.length > 0 ? (
              optionFiles.map((each) => review([each], t.reviewFile(each.name), each))
            ) : rules > 0 ? (
              <ButtonLink to="/">{t.write.openRules}</ButtonLink>
            ) : (
              canEdit && (
                <ButtonLink to="/rules/new" search={{ template: "cap-user-seats" }}>
                  {t.write.fromTemplate}
                </ButtonLink>
              )
            )
          }
        >
          {latest && (
            <Task
              actions={
                <ButtonLink to="/simulator" search={{ workload: latest.id }} className="max-w-full">
                  <span className="truncate">{t.write.replay(latest.name)}</span>
                </ButtonLink>
              }
            >
              {t.write.replayHelp}
            </Task>
          )}
        </Step>
        <EnforceStep pools={pools} />
      </ol>
      {open === "inventory" && (
        <ImportInventoryDialog files={reports} onClose={close} onMerged={(_, files) => picked.remove(files)} />
      )}
      {open === "prices" && <PricesDialog inventory={inventory} onClose={close} />}
      {open === "history" && (
        <ImportHistoryDialog files={histories} onOpenChange={close} onImported={(_, files) => picked.remove(files)} />
      )}
      {typeof open === "object" && (
        <ImportOptionsDialog
          file={open}
          pools={pools}
          onClose={close}
          onSaved={() => {
            picked.remove([open]);
            close();
          }}
        />
      )}
    </>
  );
}

/** One drop zone for every file that Usher reads, and the steps from there to a rule in force. */
export function StartPage(): ReactElement {
  const t = useMessages(messages);
  const picked = useStore(dropped);
  const inventory = useQuery(poolsQuery);
  return (
    <Page title={t.title} description={t.description} className="max-w-4xl!">
      <FileDrop label={t.drop} onFiles={picked.add} />
      <FileList picked={picked} />
      <QueryState query={inventory}>
        {({ revision, pools, samples }) => {
          const sampleLabels = new Set(samples.map(poolLabel));
          return <Steps inventory={{ revision, pools: pools.filter((pool) => !sampleLabels.has(poolLabel(pool))) }} />;
        }}
      </QueryState>
    </Page>
  );
}
