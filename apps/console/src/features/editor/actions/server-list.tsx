import { normaliseTarget } from "@usher/engine";
import { memo, type ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { type ActionDraft, entryOf, type ServerEntry, SPILLS, type Spill } from "../draft/action-draft.ts";
import { NativeSelect, optionsOf } from "../form/native-select.tsx";
import { NoteLine, useNotes } from "../form/notes.tsx";
import { messages } from "../messages.ts";
import { type FieldKey, keyOf } from "../review/field-key.ts";
import { useCommand, useEditor } from "../state/editor-context.ts";
import { OrderButtons } from "./order-buttons.tsx";
import { ServerPicker, useServersInScope } from "./server-picker.tsx";
import { sharesOf } from "./shares.ts";

function AmountField({ entry, name }: { entry: ServerEntry; name: Exclude<Spill, "full"> | "weight" }): ReactElement {
  const t = useMessages(messages);
  const { store } = useEditor();
  const field = keyOf(entry.id, name);
  return (
    <div data-field={field} className="w-22 shrink-0">
      <NumberField
        hideLabel
        label={t.amounts[name]}
        suffix={name === "maxUsagePct" ? "%" : undefined}
        min={name === "weight" ? 0 : 1}
        max={name === "maxUsagePct" ? 100 : undefined}
        value={entry[name]}
        onChange={(value) =>
          store.edit({ do: "setServer", id: entry.id, change: { [name]: value ?? undefined } }, field)
        }
        {...useNotes(field)}
      />
    </div>
  );
}

function SpillFields({ entry }: { entry: ServerEntry }): ReactElement {
  const t = useMessages(messages);
  const { store } = useEditor();
  return (
    <>
      <NativeSelect<Spill>
        label={t.spill}
        value={entry.spill}
        onChange={(spill) => store.edit({ do: "setServer", id: entry.id, change: { spill } })}
        className="flex-1"
      >
        {optionsOf(SPILLS, t.spills)}
      </NativeSelect>
      {entry.spill !== "full" && <AmountField key={entry.spill} entry={entry} name={entry.spill} />}
    </>
  );
}

function WeightFields({ entry, share }: { entry: ServerEntry; share: number }): ReactElement {
  const t = useMessages(messages);
  return (
    <>
      <AmountField entry={entry} name="weight" />
      <span className="flex h-8 flex-1 items-center gap-2 pl-1 text-xs tabular-nums">
        {entry.weight === 0 ? (
          <span className="text-muted">{t.lastResort}</span>
        ) : (
          <>
            <span className="h-1.5 flex-1 overflow-hidden rounded-xs bg-line">
              <span className="block h-full bg-series-2" style={{ width: `${share}%` }} />
            </span>
            <span className="w-9 text-right font-medium">{t.share(share)}</span>
          </>
        )}
      </span>
    </>
  );
}

interface ServerRowProps {
  entry: ServerEntry;
  index: number;
  count: number;
  /** Only in a list of weights. */
  share: number | undefined;
  listField: FieldKey;
}

const ServerRow = memo(function ServerRow({ entry, index, count, share, listField }: ServerRowProps): ReactElement {
  const isCascade = share === undefined;
  return (
    <li data-field={keyOf(entry.id, "first")} className="flex items-start gap-1.5">
      {isCascade && (
        <span className="w-4 shrink-0 text-xs leading-8 font-medium text-muted tabular-nums">{index + 1}</span>
      )}
      <ServerPicker id={entry.id} edit="setServer" target={entry.target} className="min-w-0 flex-1" />
      <div className="flex w-56 shrink-0 items-start gap-1.5">
        {isCascade ? <SpillFields entry={entry} /> : <WeightFields entry={entry} share={share} />}
      </div>
      <OrderButtons
        of="Server"
        id={entry.id}
        index={index}
        count={count}
        hasArrows={isCascade}
        afterRemoval={listField}
      />
    </li>
  );
});

/** The servers of a cascade, with where each spills, or of a weighted round-robin, with their shares. */
export function ServerList({ action: { id, kind, servers } }: { action: ActionDraft }): ReactElement {
  const t = useMessages(messages);
  const { isReadOnly } = useEditor();
  const command = useCommand();
  const known = useServersInScope();
  const field = keyOf(id, "servers");
  const { error } = useNotes(field);
  const weights = servers.map(({ target, weight = 0 }) => ({ target: normaliseTarget(target).toLowerCase(), weight }));
  const shares = kind === "Cascade" ? undefined : sharesOf(weights, known);
  return (
    <div className="flex flex-col gap-1">
      <div aria-hidden className="field-label flex gap-1.5">
        <span className={shares ? "flex-1" : "flex-1 pl-5.5"}>{t.server}</span>
        <span className="flex w-56 justify-between">
          <span>{shares ? t.amounts.weight : t.spill}</span>
          {shares && <span>{t.shareHeading}</span>}
        </span>
        {!isReadOnly && <span className={shares ? "w-7" : "w-21"} />}
      </div>
      <ol className="flex flex-col gap-2">
        {servers.map((entry, index) => (
          <ServerRow
            key={entry.id}
            entry={entry}
            index={index}
            count={servers.length}
            share={shares?.listed[index]}
            listField={field}
          />
        ))}
      </ol>
      <div data-field={field} className="mt-1.5 flex flex-wrap items-center gap-x-3 gap-y-1">
        {!isReadOnly && (
          <Button size="sm" onPress={() => command({ do: "addServer", id, entry: entryOf("") })}>
            {t.addServer}
          </Button>
        )}
        <NoteLine error={error} />
        {!error && (
          <p className="min-w-0 flex-1 text-xs text-muted">
            {shares
              ? shares.unlisted.count > 0 && t.unlisted(shares.unlisted.count, t.share(shares.unlisted.percent))
              : t.pastThresholds}
          </p>
        )}
      </div>
    </div>
  );
}
