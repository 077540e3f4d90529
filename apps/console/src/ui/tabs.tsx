import type { ReactElement, ReactNode } from "react";
import { Tabs as AriaTabs, Tab, TabList, TabPanel } from "react-aria-components";

interface TabsProps<Id extends string> {
  /** For screen readers. */
  label: string;
  tabs: readonly { id: Id; label: ReactNode; content: ReactNode }[];
  /** Leave out to let the tabs keep their own state. */
  value?: Id;
  onChange?: (id: Id) => void;
  /** Keeps hidden panels mounted, and so their state. */
  keepMounted?: boolean;
  className?: string;
}

export function Tabs<Id extends string>({
  label,
  tabs,
  value,
  onChange,
  keepMounted,
  className,
}: TabsProps<Id>): ReactElement {
  return (
    <AriaTabs selectedKey={value} onSelectionChange={(key) => onChange?.(key as Id)} className={className}>
      <TabList aria-label={label} className="flex gap-5 border-b">
        {tabs.map((tab) => (
          <Tab
            key={tab.id}
            id={tab.id}
            className="-mb-px flex h-9 cursor-pointer items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted hover:text-ink data-selected:border-accent data-selected:text-ink"
          >
            {tab.label}
          </Tab>
        ))}
      </TabList>
      {tabs.map((tab) => (
        <TabPanel key={tab.id} id={tab.id} shouldForceMount={keepMounted} className="pt-4 data-inert:hidden">
          {tab.content}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
