import { ACTION_KINDS, catalogWording, RULE_STATUSES } from "@usher/engine";
import { ChevronDown } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { SearchField } from "../../../ui/search-field.tsx";
import { Switch } from "../../../ui/switch.tsx";
import type { ListFilter } from "./list-items.ts";
import { messages } from "./messages.ts";

interface FilterMenuProps<Value extends string> {
  label: string;
  value: string | undefined;
  values: readonly Value[];
  names: Record<Value, string>;
  onChange: (value: Value | undefined) => void;
}

function FilterMenu<Value extends string>({
  label,
  value,
  values,
  names,
  onChange,
}: FilterMenuProps<Value>): ReactElement {
  const t = useMessages(messages);
  const chosen = values.find((each) => each === value);
  const trigger = (
    <Button className="pr-2 font-normal">
      <span className="text-muted">{label}</span> {chosen ? names[chosen] : t.any}
      <ChevronDown className="size-3.5 text-muted" />
    </Button>
  );
  return (
    <Menu trigger={trigger} placement="bottom start" selectionMode="single" selectedKeys={[value ?? "any"]}>
      <MenuItem id="any" onAction={() => onChange(undefined)}>
        {t.any}
      </MenuItem>
      {values.map((each) => (
        <MenuItem key={each} id={each} onAction={() => onChange(each)}>
          {names[each]}
        </MenuItem>
      ))}
    </Menu>
  );
}

interface ListToolbarProps {
  filter: ListFilter;
  hasTraffic: boolean;
  onChange: (change: ListFilter) => void;
  /** At the far end. */
  children: ReactNode;
}

export function ListToolbar({ filter, hasTraffic, onChange, children }: ListToolbarProps): ReactElement {
  const t = useMessages(messages);
  const { statuses } = catalogWording[useLocale()];

  return (
    <div className="flex flex-wrap items-center gap-2">
      <SearchField
        label={t.search}
        value={filter.q ?? ""}
        onChange={(q) => onChange({ q: q || undefined })}
        className="flex-1 basis-full sm:max-w-80 sm:basis-40"
      />
      <FilterMenu
        label={t.status}
        value={filter.status}
        values={RULE_STATUSES}
        names={statuses}
        onChange={(status) => onChange(status === "disabled" ? { status, disabled: undefined } : { status })}
      />
      <FilterMenu
        label={t.action}
        value={filter.action}
        values={[...ACTION_KINDS, "Reservation"]}
        names={t.actions}
        onChange={(action) => onChange({ action })}
      />
      <Switch
        className="ml-2"
        isSelected={filter.disabled !== "hidden"}
        onChange={(isShown) => onChange({ disabled: isShown ? undefined : "hidden" })}
      >
        {t.showDisabled}
      </Switch>
      {hasTraffic && (
        <Switch
          className="ml-2"
          isSelected={filter.fired === "never"}
          onChange={(isOn) => onChange({ fired: isOn ? "never" : undefined })}
        >
          {t.onlyNeverFired}
        </Switch>
      )}
      <p role="status" className="ml-auto text-xs text-muted tabular-nums">
        {children}
      </p>
    </div>
  );
}
