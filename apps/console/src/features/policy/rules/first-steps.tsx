import { Check } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { messages } from "./messages.ts";

interface StepProps {
  mark: ReactNode;
  words: { title: string; text: string };
  children: ReactNode;
}

function Step({ mark, words, children }: StepProps): ReactElement {
  return (
    <li className="flex flex-col items-start gap-1 p-5">
      <span className="mb-2 grid size-6 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent">
        {mark}
      </span>
      <h3 className="font-semibold">{words.title}</h3>
      <p className="mb-3 flex-1 text-muted">{words.text}</p>
      {children}
    </li>
  );
}

export function FirstSteps({ hasPools }: { hasPools: boolean }): ReactElement {
  const { firstSteps: t } = useMessages(messages);
  return (
    <Card title={t.title} description={t.description} flush>
      <ol className="grid max-md:divide-y md:grid-cols-3 md:divide-x">
        <Step mark={hasPools ? <Check role="img" aria-label={t.done} /> : 1} words={t.servers}>
          <div className="flex flex-wrap gap-2">
            <ButtonLink to="/start" variant={hasPools ? "secondary" : "primary"}>
              {t.fromFiles}
            </ButtonLink>
            <ButtonLink to="/servers">{t.servers.action}</ButtonLink>
          </div>
        </Step>
        <Step mark={2} words={t.rule}>
          <ButtonLink
            to="/rules/new"
            search={{ template: "prepaid-first" }}
            variant={hasPools ? "primary" : "secondary"}
          >
            {t.rule.action}
          </ButtonLink>
        </Step>
        <Step mark={3} words={t.replay}>
          <ButtonLink to="/simulator">{t.replay.action}</ButtonLink>
        </Step>
      </ol>
    </Card>
  );
}
