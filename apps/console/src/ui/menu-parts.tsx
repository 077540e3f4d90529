import { Check, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import {
  Header,
  Menu,
  MenuItem,
  type MenuItemProps,
  type MenuProps,
  MenuSection,
  Popover,
  type PopoverProps,
  Separator,
  Text,
} from "react-aria-components";
import { cx } from "./cx.ts";

export interface MenuPopoverProps extends MenuProps<object>, Pick<PopoverProps, "placement" | "triggerRef"> {}

export function MenuPopover({ triggerRef, placement = "bottom end", ...props }: MenuPopoverProps): ReactElement {
  return (
    <Popover
      isOpen
      trigger="MenuTrigger"
      triggerRef={triggerRef}
      aria-labelledby={props["aria-labelledby"]}
      onOpenChange={props.onClose}
      offset={4}
      placement={placement}
      className="popover flex max-w-[min(28rem,calc(100vw-1.5rem))] min-w-44 flex-col"
    >
      <Menu {...props} className="overflow-auto p-1 outline-none" />
    </Popover>
  );
}

export interface ItemProps extends Omit<MenuItemProps, "children" | "className"> {
  children: string;
  icon?: LucideIcon;
  /** A second line. */
  description?: ReactNode;
  isDanger?: boolean;
}

export function Item({ children, icon: Icon, description, isDanger, ...props }: ItemProps): ReactElement {
  return (
    <MenuItem textValue={children} {...props} className={cx("option group", isDanger && "text-danger")}>
      {Icon && <Icon className={cx("mt-0.5 self-start", !isDanger && "text-muted")} />}
      <span className="flex flex-1 flex-col">
        <Text slot="label">{children}</Text>
        {description && (
          <Text slot="description" className="text-xs text-muted">
            {description}
          </Text>
        )}
      </span>
      <Check className="hidden size-3.5 text-accent group-data-selected:block" />
    </MenuItem>
  );
}

export interface SectionProps {
  header: ReactNode;
  children: ReactNode;
}

export function Section({ header, children }: SectionProps): ReactElement {
  return (
    <MenuSection>
      <Header className="mb-1 border-b px-2 pt-1 pb-2">{header}</Header>
      {children}
    </MenuSection>
  );
}

export function Divider(): ReactElement {
  return <Separator className="-mx-1 my-1 border-t" />;
}
