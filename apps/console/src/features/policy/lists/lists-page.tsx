import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useSearch } from "@tanstack/react-router";
import type { NamedList } from "@usher/engine";
import { Ellipsis, History, List, Plus, SearchX, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { listsQuery } from "../../../api/policy.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { ButtonLink } from "../../../ui/button-link.tsx";
import { Card } from "../../../ui/card.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { ItemLinks } from "../../../ui/item-links.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { Page } from "../../../ui/page.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { saveWithUndo } from "../../changes/history/save-with-undo.ts";
import { draftEdits } from "../draft/edits.ts";
import { messages } from "./messages.ts";

interface ListedList {
  list: NamedList;
  version: number;
  usedBy: readonly { kind: string; id: string }[];
}

const VALUES_SHOWN = 8;

function ListRow({ list, version, usedBy, sought }: ListedList & { sought: string }): ReactElement {
  const t = useMessages(messages);
  const navigate = useNavigate();
  const canEdit = useCan("editor");
  const { id, description, values } = list;
  const found = values.filter((value) => value.toLowerCase().includes(sought));
  const samples = found.length > 0 ? found : values;
  return (
    <tr className="align-top">
      <th scope="row" className="wrap-anywhere md:w-1/4">
        <Link to="/lists/edit/$id" params={{ id }} className="rounded-xs font-medium hover:text-accent hover:underline">
          {id}
        </Link>
        {description && <p className="line-clamp-2 text-xs text-muted">{description}</p>}
      </th>
      <td className="wrap-anywhere">
        {t.count(values.length)}
        <p className="line-clamp-2 text-xs text-muted">
          {samples.slice(0, VALUES_SHOWN).join(", ")}
          {samples.length > VALUES_SHOWN && ", …"}
        </p>
      </td>
      <td className="text-muted md:w-1/3">{usedBy.length > 0 ? <ItemLinks items={usedBy} first={5} /> : t.unused}</td>
      <td className="row-actions text-right">
        <Menu trigger={<IconButton size="sm" icon={Ellipsis} label={t.actionsFor(id)} />}>
          <MenuItem icon={History} onAction={() => navigate({ to: "/history", search: { kind: "list", id } })}>
            {t.history}
          </MenuItem>
          <MenuItem
            icon={Trash2}
            isDanger
            isDisabled={!canEdit || usedBy.length > 0}
            description={usedBy.length > 0 && t.inUse}
            onAction={() => saveWithUndo(draftEdits("list", { document: list, version }, null), t.deleted(id))}
          >
            {t.delete}
          </MenuItem>
        </Menu>
      </td>
    </tr>
  );
}

function ListTable({ rows }: { rows: ListedList[] }): ReactElement {
  const t = useMessages(messages);
  const navigate = useNavigate();
  const { q = "" } = useSearch({ from: "/app/lists" });
  const sought = q.trim().toLowerCase();
  const shown = rows.filter(({ list: { id, description = "", values } }) =>
    [id, description].concat(values).some((text) => text.toLowerCase().includes(sought)),
  );
  return (
    <>
      <SearchField
        label={t.search}
        className="max-w-80"
        value={q}
        onChange={(text) => navigate({ to: "/lists", search: { q: text || undefined }, replace: true })}
      />
      {shown.length === 0 ? (
        <EmptyState className="card" icon={SearchX} title={t.noneMatch} />
      ) : (
        <Card flush>
          <DataTable
            label={t.title}
            headings={[t.id, t.values, t.usedBy]}
            hasButtons
            isStacked
            rows={shown}
            first={100}
          >
            {(row) => <ListRow key={row.list.id} {...row} sought={sought} />}
          </DataTable>
        </Card>
      )}
    </>
  );
}

export function ListsPage(): ReactElement {
  const t = useMessages(messages);
  const newList = useCan("editor") && (
    <ButtonLink to="/lists/new" variant="primary" icon={Plus}>
      {t.newList}
    </ButtonLink>
  );
  return (
    <Page title={t.title} description={t.description} actions={newList}>
      <QueryState query={useQuery(listsQuery)}>
        {({ lists, meta }) =>
          lists.length === 0 ? (
            <EmptyState className="card" icon={List} title={t.emptyTitle} description={t.emptyHelp} />
          ) : (
            <ListTable rows={lists.map((list, at) => ({ ...meta[at], list }) as ListedList)} />
          )
        }
      </QueryState>
    </Page>
  );
}
