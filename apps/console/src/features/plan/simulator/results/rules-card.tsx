import { Link } from "@tanstack/react-router";
import type { Report, RuleReport } from "@usher/simulator";
import { type ReactElement, useMemo, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Badge } from "../../../../ui/badge.tsx";
import { Card } from "../../../../ui/card.tsx";
import { Checkbox } from "../../../../ui/checkbox.tsx";
import { DataTable, numeric } from "../../../../ui/data-table.tsx";
import { SearchField } from "../../../../ui/search-field.tsx";
import { BeforeAndAfter } from "./before-and-after.tsx";
import { messages } from "./messages.ts";
import { usePage } from "./pager.tsx";

const PAGE_SIZE = 10;
const EDITORS = { rule: "/rules/edit/$id", reservation: "/reservations/edit/$id" } as const;

const ruleKey = ({ kind, id }: RuleReport): string => `${kind} ${id}`;

export function RulesCard({ report }: { report: Report }): ReactElement {
  const t = useMessages(messages);
  const [search, setSearch] = useState("");
  const [onlyNever, setOnlyNever] = useState(false);
  const saved = useMemo(() => new Map(report.saved.rules.map((rule) => [ruleKey(rule), rule])), [report]);
  const ranked = useMemo(
    () => (report.draft ?? report.saved).rules.toSorted((a, b) => b.matched - a.matched),
    [report],
  );
  const wanted = search.trim().toLowerCase();
  const found = ranked.filter(({ id, matched }) => id.toLowerCase().includes(wanted) && !(onlyNever && matched > 0));
  const [shown, pager] = usePage(found, PAGE_SIZE);

  if (ranked.length === 0) {
    return (
      <Card title={t.rules}>
        <p className="text-muted">{t.noRules}</p>
      </Card>
    );
  }
  const filters = ranked.length > PAGE_SIZE && (
    <>
      <Checkbox isSelected={onlyNever} onChange={setOnlyNever}>
        {t.neverMatched}
      </Checkbox>
      <SearchField label={t.findRule} className="w-40" value={search} onChange={setSearch} />
    </>
  );
  return (
    <Card title={t.rules} description={t.rulesHelp} actions={filters} flush>
      <DataTable label={t.rules} headings={[t.rule, numeric(t.matched), numeric(t.decided)]} rows={shown}>
        {(rule) => <RuleRow key={ruleKey(rule)} rule={rule} saved={saved.get(ruleKey(rule))} />}
      </DataTable>
      {pager}
    </Card>
  );
}

function RuleRow({ rule, saved }: { rule: RuleReport; saved: RuleReport | undefined }): ReactElement {
  const t = useMessages(messages);
  const { id, kind, idle, lacks, matched } = rule;
  return (
    <tr>
      <th scope="row">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">
          {saved ? (
            <Link to={EDITORS[kind]} params={{ id }} className="link">
              {id}
            </Link>
          ) : (
            <>
              {id} <Badge tone="accent">{t.draftBadge}</Badge>
            </>
          )}
          {kind === "reservation" && <Badge>{t.reservation}</Badge>}
          {idle && <Badge>{t.idle[idle]}</Badge>}
          {lacks.length > 0 && <Badge tone="warning">{t.untestedBadge}</Badge>}
          {!idle && lacks.length === 0 && matched === 0 && <Badge tone="warning">{t.neverMatched}</Badge>}
        </div>
      </th>
      {(["matched", "decided"] as const).map((count) => (
        <td key={count} className="text-right">
          <BeforeAndAfter saved={(saved ?? rule)[count]} draft={rule[count]} />
        </td>
      ))}
    </tr>
  );
}
