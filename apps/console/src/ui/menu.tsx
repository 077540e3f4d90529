import { Check, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  type MenuItemProps as AriaMenuItemProps,
  type MenuProps as AriaMenuProps,
  MenuTrigger,
  Popover,
  type PopoverProps,
  Separator,
  Text,
} from "react-aria-components";
import { cx } from "./cx.ts";

interface MenuProps extends AriaMenuProps<object> {
  /** A Button or an IconButton. */
  trigger: ReactNode;
  placement?: PopoverProps["placement"];
}

export function Menu({ trigger, placement = "bottom end", ...props }: MenuProps): ReactElement {
  return (
    <MenuTrigger>
      {trigger}
      <Popover offset={4} placement={placement} className="popover flex max-w-md min-w-44 flex-col">
        <AriaMenu {...props} className="overflow-auto p-1 outline-none" />
      </Popover>
    </MenuTrigger>
  );
}

interface MenuItemProps extends Omit<AriaMenuItemProps, "children" | "className"> {
  children: string;
  icon?: LucideIcon;
  /** A second line. */
  description?: ReactNode;
  isDanger?: boolean;
}

export function MenuItem({ children, icon: Icon, description, isDanger, ...props }: MenuItemProps): ReactElement {
  return (
    <AriaMenuItem textValue={children} {...props} className={cx("option group", isDanger && "text-danger")}>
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
    </AriaMenuItem>
  );
}

export function MenuSeparator(): ReactElement {
  return <Separator className="-mx-1 my-1 border-t" />;
}
