import { ArrowRight } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Callout } from "../../../ui/callout.tsx";

const en = {
  title: "There are no rules of your own yet",
  path: "Four steps lead there: watch a licence server, read the renewal table, write a first rule, and enforce it. Until then, each job goes to the least used server that has room.",
  start: "Get started",
  unasked: "No job has asked Usher for a seat in the last seven days. Rules bind jobs once a scheduler asks.",
  connect: "Connect a scheduler",
};

const ja: typeof en = {
  title: "独自のルールはまだありません",
  path: "手順は 4 つです。ライセンスサーバーを監視し、更新計画表を読み、最初のルールを作成して、適用します。それまでは、空きのあるサーバーのうち使用数が最も少ないものにジョブを割り当てます。",
  start: "はじめる",
  unasked: "直近 7 日間、シートを要求したジョブはありません。ルールはスケジューラーが問い合わせたときに適用されます。",
  connect: "スケジューラーを接続",
};

const messages = { en, ja };

export function FirstSteps(): ReactElement {
  const t = useMessages(messages);
  const link = (
    <ButtonLink to="/start" variant="primary" icon={ArrowRight}>
      {t.start}
    </ButtonLink>
  );
  return (
    <Callout title={t.title} actions={link} className="p-4">
      {t.path}
    </Callout>
  );
}

/** For a site that has rules and no traffic. */
export function LastStep(): ReactElement {
  const t = useMessages(messages);
  const link = (
    <ButtonLink to="/start" hash="enforce" size="sm">
      {t.connect}
    </ButtonLink>
  );
  return (
    <Callout tone="neutral" actions={link}>
      {t.unasked}
    </Callout>
  );
}
