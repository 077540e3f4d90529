import { ChevronRight } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Disclosure as AriaDisclosure, Button, DisclosurePanel } from "react-aria-components";

interface DisclosureProps {
  title: ReactNode;
  defaultExpanded?: boolean;
  className?: string;
  /** Mounted only while open. */
  children: ReactNode;
}

export function Disclosure({ title, defaultExpanded = false, className, children }: DisclosureProps): ReactElement {
  const [isExpanded, setExpanded] = useState(defaultExpanded);
  return (
    <AriaDisclosure isExpanded={isExpanded} onExpandedChange={setExpanded} className={className}>
      <Button
        slot="trigger"
        className="group flex min-h-7 w-full cursor-pointer items-center gap-1.5 rounded-sm text-left font-medium"
      >
        <ChevronRight className="size-3.5 text-muted transition-transform group-aria-expanded:rotate-90" />
        {title}
      </Button>
      <DisclosurePanel>{isExpanded && <div className="flex flex-col gap-3 py-1.5">{children}</div>}</DisclosurePanel>
    </AriaDisclosure>
  );
}
