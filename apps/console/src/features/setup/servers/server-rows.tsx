import { LICENCE_MANAGERS, normaliseTarget } from "@usher/engine";
import { MANAGERS } from "@usher/importers";
import { ArrowDown, ArrowUp, Ellipsis, SlidersHorizontal, Trash2 } from "lucide-react";
import { memo, type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { ChipsField } from "../../../ui/chips-field.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../../../ui/menu.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { Select } from "../../../ui/select.tsx";
import { Switch } from "../../../ui/switch.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { ExpiryFields } from "./expiry-fields.tsx";
import { messages } from "./messages.ts";
import type { ServerDraft, ServerNumber } from "./pool-draft.ts";

export const NUMBER_COLUMNS = ["port", "total", "consumed", "limit", "costPerSeatHour"] as const;
const TRIAD_PATHS = ["triad", "triad.0", "triad.1", "triad.2"];

interface ServerRowsProps {
  server: ServerDraft;
  position: number;
  isLast: boolean;
  isReadOnly: boolean;
  needsTotal: boolean;
  /** The pool's errors, if any is this server's. */
  errors?: ReadonlyMap<string, string>;
  /** Why polls make it unhealthy, whatever the inventory says. */
  pollFailure?: string;
  onEdit: (edit: (servers: ServerDraft[]) => ServerDraft[]) => void;
}

/** `27000@host` and `host:27000` both fill in the port. */
function splitAddress(text: string): Partial<ServerDraft> | undefined {
  const [, host, port] = /^(\[.*\]|[^:]+):(\d+)$/.exec(normaliseTarget(text)) ?? [];
  return host === undefined ? undefined : { host, port: Number(port) };
}

/** A server's row in the table, and below it the fields that are seldom needed. */
export const ServerRows = memo(function ServerRows(props: ServerRowsProps): ReactElement {
  const { server, position, isLast, isReadOnly, needsTotal, errors, pollFailure, onEdit } = props;
  const index = position - 1;
  const errorAt = (field: string): string | undefined => errors?.get(`servers.${index}.${field}`);
  const change = (fields: Partial<ServerDraft>): void => onEdit((all) => all.with(index, { ...server, ...fields }));
  const move = (by: number): void => onEdit((all) => all.toSpliced(index, 1).toSpliced(index + by, 0, server));
  const t = useMessages(messages);
  const [wantsDetails, setWantsDetails] = useState(false);
  const expiryPaths = server.expiries.flatMap((_, at) => [`expiries.${at}.date`, `expiries.${at}.seats`]);
  const showsDetails =
    wantsDetails || ["id", "reserved", "pricePerSeatYear", ...TRIAD_PATHS, ...expiryPaths].some(errorAt);

  // Where the table is too narrow, each row is a block of fields under their own headings.
  const heading = (name: ServerNumber | "host" | "healthy"): ReactElement => (
    <span aria-hidden className="field-label mb-1 block @2xl:hidden">
      {t.fields[name]}
    </span>
  );

  function numberField(name: ServerNumber, hideLabel = true): ReactElement {
    const label = hideLabel ? t.ofServer(t.fields[name], position) : t.fields[name];
    return (
      <NumberField
        label={label}
        hideLabel={hideLabel}
        min={0}
        placeholder={name === "total" && !needsTotal ? t.noOwnTotal : t.placeholders[name]}
        isReadOnly={isReadOnly}
        value={server[name]}
        error={errorAt(name)}
        onChange={(value) => change({ [name]: value })}
      />
    );
  }

  return (
    <>
      <tr className="align-top @max-2xl:grid @max-2xl:grid-cols-3 @max-2xl:px-3 @max-2xl:py-2 @max-2xl:*:px-1 @max-2xl:*:py-1">
        <td className="col-span-full">
          {heading("host")}
          <TextField
            label={t.ofServer(t.fields.host, position)}
            hideLabel
            placeholder="lic01.example.com"
            isReadOnly={isReadOnly}
            value={server.host}
            error={errorAt("host")}
            onChange={(host) => change({ host })}
            onBlur={() => {
              const address = splitAddress(server.host);
              if (address) change(address);
            }}
          />
        </td>
        {NUMBER_COLUMNS.map((name) => (
          <td key={name}>
            {heading(name)}
            {numberField(name)}
          </td>
        ))}
        <td>
          {heading("healthy")}
          <Switch
            aria-label={t.ofServer(t.fields.healthy, position)}
            className="mt-1"
            isDisabled={isReadOnly || pollFailure !== undefined}
            isSelected={server.healthy && pollFailure === undefined}
            onChange={(healthy) => change({ healthy })}
          />
        </td>
        <td className="col-span-full">
          <div className="flex justify-end">
            <IconButton
              icon={SlidersHorizontal}
              label={t.ofServer(t.details, position)}
              aria-expanded={showsDetails}
              onPress={() => setWantsDetails(!showsDetails)}
            />
            {!isReadOnly && (
              <Menu
                trigger={
                  <Button
                    variant="ghost"
                    icon={Ellipsis}
                    aria-label={t.ofServer(t.actions, position)}
                    className="w-8 px-0"
                  />
                }
              >
                <MenuItem icon={ArrowUp} isDisabled={position === 1} onAction={() => move(-1)}>
                  {t.moveUp}
                </MenuItem>
                <MenuItem icon={ArrowDown} isDisabled={isLast} onAction={() => move(1)}>
                  {t.moveDown}
                </MenuItem>
                <MenuSeparator />
                <MenuItem icon={Trash2} isDanger onAction={() => onEdit((all) => all.toSpliced(index, 1))}>
                  {t.removeServer}
                </MenuItem>
              </Menu>
            )}
          </div>
        </td>
      </tr>
      {pollFailure !== undefined && (
        <tr className="border-t-0 @max-2xl:block">
          <td colSpan={NUMBER_COLUMNS.length + 3} className="pt-0 wrap-anywhere @max-2xl:block">
            <Badge tone="danger">{t.pollFails}</Badge> {pollFailure}
          </td>
        </tr>
      )}
      {showsDetails && (
        <tr className="border-t-0 @max-2xl:block">
          <td colSpan={NUMBER_COLUMNS.length + 3} className="pt-0 @max-2xl:block">
            <div className="grid grid-cols-1 gap-2 @lg:grid-cols-3 @4xl:grid-cols-[1fr_6rem_9rem_9rem_1.5fr] rounded-md bg-canvas p-3">
              <TextField
                label={t.fields.id}
                placeholder={`${server.host}:${server.port ?? ""}`}
                isReadOnly={isReadOnly}
                value={server.id}
                error={errorAt("id")}
                onChange={(id) => change({ id })}
              />
              {numberField("reserved", false)}
              {/* Nobody owns the seats of a metered server. */}
              {server.costPerSeatHour ? null : numberField("pricePerSeatYear", false)}
              <Select
                label={t.fields.manager}
                isDisabled={isReadOnly}
                value={server.manager || "unset"}
                onChange={(manager) => change({ manager: manager === "unset" ? "" : manager })}
                options={[
                  { value: "unset" as const, label: t.unset },
                  ...LICENCE_MANAGERS.map((value) => ({
                    value,
                    label: value === "other" ? t.otherManager : MANAGERS[value].name,
                  })),
                ]}
              />
              <ChipsField
                label={t.fields.triad}
                description={t.triadHelp}
                isDisabled={isReadOnly}
                value={server.triad}
                error={TRIAD_PATHS.map(errorAt).find(Boolean)}
                onChange={(members) => change({ triad: members.map(normaliseTarget) })}
              />
              <ExpiryFields
                expiries={server.expiries}
                isReadOnly={isReadOnly}
                errorAt={errorAt}
                onChange={(expiries) => change({ expiries })}
              />
            </div>
          </td>
        </tr>
      )}
    </>
  );
});
