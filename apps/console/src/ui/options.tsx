import { Check } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Header, ListBox, ListBoxItem, ListBoxSection, Popover, Text } from "react-aria-components";

export interface Option<Value extends string = string> {
  value: Value;
  /** The value, if left out. */
  label?: string;
  /** A second line. */
  description?: ReactNode;
  isDisabled?: boolean;
}

interface OptionSection<Value extends string = string> {
  title: string;
  options: readonly Option<Value>[];
}

export type Options<Value extends string = string> = readonly (Option<Value> | OptionSection<Value>)[];

function renderEntry(entry: Option | OptionSection): ReactElement {
  if ("options" in entry) {
    return (
      <ListBoxSection key={entry.title}>
        <Header className="option-heading">{entry.title}</Header>
        {entry.options.map(renderEntry)}
      </ListBoxSection>
    );
  }
  const { value, label = value, description, isDisabled } = entry;
  return (
    <ListBoxItem key={value} id={value} textValue={label} isDisabled={isDisabled} className="option group">
      <span className="flex min-w-0 flex-1 flex-col">
        <Text slot="label" className="truncate">
          {label}
        </Text>
        {description && (
          <Text slot="description" className="text-xs text-muted">
            {description}
          </Text>
        )}
      </span>
      <Check className="invisible size-3.5 text-accent group-data-selected:visible" />
    </ListBoxItem>
  );
}

/** The list that drops from a Select or a ComboBox. */
export function OptionsPopover({ options }: { options: Options }): ReactElement {
  return (
    <Popover offset={4} placement="bottom start" className="popover flex max-w-md min-w-(--trigger-width) flex-col">
      <ListBox className="max-h-96 overflow-auto p-1 outline-none">{options.map(renderEntry)}</ListBox>
    </Popover>
  );
}
