import type { Pool } from "@usher/engine";
import { type ReactElement, useState } from "react";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { SegmentedControl } from "../../../ui/segmented-control.tsx";
import { usePools } from "../../monitor/live/live-api.ts";
import { NewTokenButton } from "../accounts/new-token-button.tsx";
import { hookCommand } from "./hook-command.ts";
import { messages } from "./messages.ts";
import { Step, Task } from "./step.tsx";

const SCHEDULERS = [
  { value: "slurm", label: "Slurm" },
  { value: "lsf", label: "LSF" },
];
const MOST_NAMED = 5;

/** It is done once a job has asked for a seat, which it notices while it is open. */
export function EnforceStep({ pools }: { pools: Pool[] }): ReactElement {
  const t = useMessages(messages).enforce;
  const isAdmin = useCan("admin");
  const [scheduler, setScheduler] = useState("slurm");
  const decided = Object.values(usePools("", 1).data?.decisions ?? {}).reduce((sum, count) => sum + count, 0);
  const { text, leftOut } = hookCommand(scheduler, location.origin, pools);
  return (
    <Step
      name="enforce"
      done={decided > 0 && t.done(decided)}
      actions={decided > 0 && <ButtonLink to="/live">{t.seeDecisions}</ButtonLink>}
    >
      <Task actions={isAdmin && <NewTokenButton />}>{isAdmin ? t.token : t.askForToken}</Task>
      <Task
        actions={
          <SegmentedControl label={t.scheduler} value={scheduler} options={SCHEDULERS} onChange={setScheduler} />
        }
      >
        {t.hooks}
      </Task>
      <CodeBlock label={t.command} text={text} />
      {leftOut.length > 0 && <p className="wrap-anywhere">{t.leftOut(leftOut.slice(0, MOST_NAMED), leftOut.length)}</p>}
      <Task actions={<ButtonLink to="/options">{t.writeOptions}</ButtonLink>}>{t.desktops}</Task>
    </Step>
  );
}
