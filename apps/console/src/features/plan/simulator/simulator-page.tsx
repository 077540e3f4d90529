import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { ChartLine } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { json } from "../../../api/client.ts";
import { useCan } from "../../../api/session.ts";
import {
  api,
  type RunSettings,
  runApi,
  type SavedScenario,
  type WorkloadInfo,
  workloadsQuery,
} from "../../../api/simulation.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { LoadingState } from "../../../ui/loading-state.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import type { SearchOf } from "../../../ui/search.ts";
import { pickWorkload, plainSettings, rememberWorkload } from "./last-workload.ts";
import { messages } from "./messages.ts";
import { Results } from "./results/results.tsx";
import { RunState } from "./run-state.tsx";
import { NewWorkloadMenu } from "./setup/new-workload-menu.tsx";
import { ScenarioActions } from "./setup/scenario-actions.tsx";
import { SetupCard } from "./setup/setup-card.tsx";
import { useRun } from "./use-run.ts";

/** Settings, with the scenario that they are for as long as nobody changes them. */
interface Choice {
  settings: RunSettings;
  scenario?: SavedScenario;
}

/** A link may lead to a copy of recent traffic, which the list of workloads leaves out. */
type Linked = Choice & { unlisted?: WorkloadInfo };

async function followLink(link: SearchOf<"simulator">): Promise<Linked | null> {
  if (link.scenario) {
    const scenario: SavedScenario = await json(api.scenarios[":id"].$get({ param: { id: link.scenario } }));
    return { settings: scenario.settings, scenario };
  }
  const readWorkload = (id: string): Promise<WorkloadInfo> => json(api.workloads[":id"].$get({ param: { id } }));
  // A workload's runs go with it, so its loss is the cause to tell.
  const named = link.workload ? await readWorkload(link.workload) : undefined;
  const settings = link.run
    ? (await json(runApi.$get({ param: { id: link.run } }))).settings
    : named && plainSettings(named.id);
  if (settings === undefined) return null;
  const workload = named?.id === settings.workloadId ? named : await readWorkload(settings.workloadId);
  return { settings, unlisted: workload.source === "recent" ? workload : undefined };
}

export function SimulatorPage(): ReactElement {
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const search = useSearch({ from: "/app/simulator" });
  const [link] = useState(search);
  const linked = useQuery({
    queryKey: ["simulation", "link", link],
    queryFn: () => followLink(link),
    gcTime: 0,
    staleTime: "static",
    refetchOnWindowFocus: false,
  });
  const workloads = useQuery(workloadsQuery);
  const [chosen, choose] = useState<Choice>();

  const wanted = chosen ?? linked.data ?? undefined;
  const listed = workloads.data ?? [];
  const unlisted = linked.data?.unlisted;
  const all = unlisted ? [unlisted, ...listed.filter(({ id }) => id !== unlisted.id)] : listed;
  const workload = pickWorkload(all, wanted?.settings.workloadId ?? link.workload);
  const choice: Choice | undefined =
    workload && (wanted?.settings.workloadId === workload.id ? wanted : { settings: plainSettings(workload.id) });
  const isGone = wanted && workload && wanted.settings.workloadId !== workload.id && !workloads.isFetching;
  const change = (settings: RunSettings): void => choose({ settings });
  const open = (scenario: SavedScenario): void => choose({ settings: scenario.settings, scenario });

  return (
    <Page
      title={t.title}
      description={t.description}
      actions={choice && <ScenarioActions {...choice} onOpen={open} onDeleted={() => change(choice.settings)} />}
    >
      {linked.isError && !chosen && (
        <Callout tone="warning" title={t.brokenLink}>
          {linked.error.message} {workload && t.shownInstead(workload.name)}
        </Callout>
      )}
      {isGone && (
        <Callout tone="warning">
          {t.workloadGone} {t.shownInstead(workload.name)}
        </Callout>
      )}
      <QueryState query={workloads}>
        {() => {
          if (linked.isPending) return <LoadingState />;
          if (choice && workload) return <Replay {...choice} workload={workload} workloads={all} onChange={change} />;
          return (
            <EmptyState
              className="card"
              icon={ChartLine}
              title={t.noWorkloads}
              description={canEdit ? t.noWorkloadsHelp : t.askAnEditor}
            >
              <NewWorkloadMenu variant="primary" onAdded={(id) => change(plainSettings(id))} />
            </EmptyState>
          );
        }}
      </QueryState>
    </Page>
  );
}

interface ReplayProps extends Choice {
  workload: WorkloadInfo;
  workloads: WorkloadInfo[];
  onChange: (settings: RunSettings) => void;
}

function Replay({ scenario, ...props }: ReplayProps): ReactElement {
  const navigate = useNavigate();
  const control = useRun(props.settings);
  const workload = props.workload.id;
  const run = control.run?.id ?? control.found[0]?.id;

  // The address always leads back to what is shown.
  useEffect(() => {
    rememberWorkload(workload);
    if (run === undefined) return;
    const search = scenario ? { scenario: scenario.id } : { workload, run };
    void navigate({ to: "/simulator", search, replace: true, resetScroll: false });
  }, [navigate, scenario, workload, run]);

  return (
    <>
      <SetupCard {...props} edited={control.run?.report.edited} />
      <RunState control={control}>{(finished) => <Results key={finished.id} run={finished} />}</RunState>
    </>
  );
}
