import { catalogWording, describeAction, type RuleTrace } from "@usher/engine";
import { type ReactElement, useMemo, useState } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { Select } from "../../../ui/select.tsx";
import { ConditionList } from "./condition-list.tsx";
import { messages } from "./messages.ts";
import { TracedItem } from "./traced-item.tsx";
import { describeLimit } from "./verdict.ts";

type Status = RuleTrace["status"];

const STATUSES: Status[] = ["matched", "notMatched", "unknown", "notReached", "inactive"];
/** Up to this many rules are simply listed; of more, the matching ones are shown first. */
const PAGE_SIZE = 15;
const MOST_OPENED = 3;

function RuleDetails({ rule, serverNames }: { rule: RuleTrace; serverNames: readonly string[] }): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const notes = [
    t.priority(rule.priority),
    rule.matchedOn && t.matchedOn(rule.matchedOn),
    rule.stoppedBy && t.stoppedBy(rule.stoppedBy),
    rule.endedPass && t.endedPass,
    rule.status === "unknown" && t.unknownBecause,
    rule.status === "inactive" && t.schedule(catalogWording[locale].statuses[rule.schedule]),
  ];
  return (
    <>
      <ConditionList conditions={rule.conditions} serverNames={serverNames} />
      <p className="wrap-anywhere">{t.then(rule.then.map((action) => describeAction(action, locale)))}</p>
      {rule.limits?.map((limit) => (
        <p key={JSON.stringify(limit)} className={limit.exceeded ? "text-warning" : undefined}>
          {describeLimit(limit, locale)}
        </p>
      ))}
      <p className="text-muted">{notes.filter(Boolean).join(" ")}</p>
    </>
  );
}

interface RuleTracesProps {
  rules: readonly RuleTrace[];
  serverNames: readonly string[];
  draftIds: ReadonlySet<string>;
}

export function RuleTraces({ rules, serverNames, draftIds }: RuleTracesProps): ReactElement {
  const t = useMessages(messages);
  const isLong = rules.length > PAGE_SIZE;
  const [status, setStatus] = useState<Status | "all">("matched");
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);

  const counts = useMemo(
    () => new Map(STATUSES.map((each) => [each, rules.filter((rule) => rule.status === each).length])),
    [rules],
  );
  const wanted = search.trim().toLowerCase();
  const isSought = (rule: RuleTrace): boolean =>
    (status === "all" || rule.status === status) && rule.id.toLowerCase().includes(wanted);
  const found = isLong
    ? [
        ...rules.filter(({ id }) => draftIds.has(id)),
        ...rules.filter((rule) => !draftIds.has(rule.id) && isSought(rule)),
      ]
    : rules;

  function searchAll(text: string): void {
    if (search === "") setStatus("all");
    setSearch(text);
  }

  const opensMatched = (counts.get("matched") ?? 0) <= MOST_OPENED;
  const isWorthOpening = ({ id, status, limits }: RuleTrace): boolean =>
    (draftIds.size <= MOST_OPENED && draftIds.has(id)) ||
    (opensMatched && status === "matched") ||
    limits?.some(({ exceeded }) => exceeded) === true;
  const options = [
    { value: "all" as const, label: `${t.all} (${rules.length})` },
    ...STATUSES.map((value) => ({ value, label: `${t.statuses[value]} (${counts.get(value)})` })),
  ];
  return (
    <>
      {isLong && (
        <div className="grid grid-cols-2 gap-2">
          <Select label={t.show} hideLabel value={status} onChange={setStatus} options={options} />
          <SearchField label={t.findRule} value={search} onChange={searchAll} />
        </div>
      )}
      {found.length === 0 && <p className="text-muted">{isLong ? t.noSuchRules : t.noRules}</p>}
      <ul>
        {found.slice(0, limit).map((rule) => (
          <TracedItem
            key={`${rule.id} ${rule.status}`}
            id={rule.id}
            status={rule.status}
            isDraft={draftIds.has(rule.id)}
            isWorthOpening={isWorthOpening(rule)}
            conditionCount={rule.conditions.length}
          >
            <RuleDetails rule={rule} serverNames={serverNames} />
          </TracedItem>
        ))}
      </ul>
      {found.length > limit && (
        <Button size="sm" onPress={() => setLimit(limit + 100)}>
          {t.showMore(found.length - limit)}
        </Button>
      )}
    </>
  );
}
