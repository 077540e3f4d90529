import { useQuery } from "@tanstack/react-query";
import { addressOf, poolLabel } from "@usher/engine";
import type { FileUse } from "@usher/importers";
import { type ReactElement, useState } from "react";
import { useStore } from "zustand";
import { poolsQuery, rulesQuery } from "../../../api/policy.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { FileDrop } from "../../../ui/file-drop.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { workloadsQuery } from "../../plan/simulator/api.ts";
import { FileList } from "../imports/file-list.tsx";
import { ImportHistoryDialog } from "../imports/import-history-dialog.tsx";
import { ImportInventoryDialog } from "../imports/import-inventory-dialog.tsx";
import { ImportOptionsDialog } from "../imports/import-options-dialog.tsx";
import { createPickedFiles, type PickedFile } from "../imports/picked-files.ts";
import type { SeenPools } from "../imports/pool-edits.ts";
import { FindServer } from "./find-server.tsx";
import { messages } from "./messages.ts";
import { PricesDialog } from "./prices-dialog.tsx";
import { Step } from "./step.tsx";

/** Outlives the page, so that a look at Servers or Rules loses no file. */
const dropped = createPickedFiles();

function hookCommand({ pools }: SeenPools): string {
  const plain = pools.filter((pool) => /^[\w.:-]+$/.test(poolLabel(pool))).slice(0, 3);
  const licences = plain.map((pool) => `${pool.feature.toLowerCase()}=${poolLabel(pool)}`);
  return `usher hook-config slurm --url ${location.origin} \\\n  --licence ${licences.join(" ") || "matlab=MLM:MATLAB"}`;
}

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
          number={1}
          title={t.servers}
          help={t.serversHelp}
          done={reports.length === 0 && pools.length > 0 && t.pools(pools.length)}
          actions={
            review(reports, t.review(reports.length), "inventory") || (
              <ButtonLink to="/servers">{t.openServers}</ButtonLink>
            )
          }
        >
          <FindServer />
        </Step>
        <Step
          number={2}
          title={t.prices}
          help={t.pricesHelp}
          done={priced > 0 && t.priced(priced)}
          actions={canEdit && pools.length > 0 && <Button onPress={() => setOpen("prices")}>{t.setPrices}</Button>}
        />
        <Step
          number={3}
          title={t.policy}
          help={t.policyHelp}
          done={optionFiles.length === 0 && rules > 0 && t.rules(rules)}
          actions={
            optionFiles.length > 0
              ? optionFiles.map((each) => review([each], t.reviewFile(each.name), each))
              : rules > 0 && <ButtonLink to="/">{t.openRules}</ButtonLink>
          }
        />
        <Step
          number={4}
          title={t.history}
          help={t.historyHelp}
          done={histories.length === 0 && workloads.length > 0 && t.workloads(workloads.length)}
          actions={review(histories, t.review(histories.length), "history")}
        />
        <Step
          number={5}
          title={t.replay}
          help={t.replayHelp}
          actions={
            latest && (
              <ButtonLink
                to="/simulator"
                search={{ workload: latest.id }}
                className="max-w-full"
                variant={next ? undefined : "primary"}
              >
                <span className="truncate">{t.replayWorkload(latest.name)}</span>
              </ButtonLink>
            )
          }
        />
        <Step number={6} title={t.hooks} help={t.hooksHelp}>
          <CodeBlock label={t.hooks} text={hookCommand(inventory)} />
        </Step>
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

/** One drop zone for every file that Usher reads, and the steps from there to a first replay. */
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
