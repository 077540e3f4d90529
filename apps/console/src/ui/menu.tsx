import {
  createContext,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  use,
  useId,
  useRef,
  useState,
} from "react";
import { ButtonContext } from "react-aria-components";
import type * as MenuParts from "./menu-parts.tsx";
import { reportUnloaded } from "./on-demand.tsx";

type Parts = typeof MenuParts;
type FirstFocus = MenuParts.MenuPopoverProps["autoFocus"];

interface MenuProps extends Pick<MenuParts.MenuPopoverProps, "placement" | "selectionMode" | "selectedKeys"> {
  /** A Button or an IconButton. */
  trigger: ReactNode;
  children: ReactNode;
}

const OPENING_KEYS: Partial<Record<string, FirstFocus>> = { ArrowDown: "first", ArrowUp: "last" };

// An open menu is a tenth of the first load's script, so it is fetched when someone reaches for one.
const loadParts = (): Promise<Parts> => import("./menu-parts.tsx");
const preload = (): void => void loadParts().catch(() => {});
const PartsContext = createContext(undefined as unknown as Parts);

export function Menu({ trigger, ...props }: MenuProps): ReactElement {
  const id = useId();
  const ref = useRef<HTMLButtonElement>(null);
  const [opened, setOpened] = useState<{ parts: Parts; autoFocus: FirstFocus }>();

  function open(autoFocus: FirstFocus): void {
    loadParts().then((parts) => setOpened({ parts, autoFocus }), reportUnloaded);
  }

  function openByArrow(event: KeyboardEvent & { continuePropagation(): void }): void {
    const autoFocus = OPENING_KEYS[event.key];
    if (autoFocus) {
      event.preventDefault();
      open(autoFocus);
    } else event.continuePropagation();
  }

  return (
    <>
      <ButtonContext
        value={{
          id,
          ref,
          "aria-haspopup": true,
          "aria-expanded": opened !== undefined,
          onHoverStart: preload,
          onFocus: preload,
          onKeyDown: openByArrow,
          onPress: ({ pointerType }) => open(pointerType === "keyboard" || pointerType === "virtual" ? "first" : true),
        }}
      >
        {trigger}
      </ButtonContext>
      {opened && (
        <PartsContext value={opened.parts}>
          <opened.parts.MenuPopover
            {...props}
            aria-labelledby={id}
            triggerRef={ref}
            autoFocus={opened.autoFocus}
            onClose={() => setOpened(undefined)}
          />
        </PartsContext>
      )}
    </>
  );
}

export function MenuItem(props: MenuParts.ItemProps): ReactElement {
  const { Item } = use(PartsContext);
  return <Item {...props} />;
}

export function MenuSection(props: MenuParts.SectionProps): ReactElement {
  const { Section } = use(PartsContext);
  return <Section {...props} />;
}

export function MenuSeparator(): ReactElement {
  const { Divider } = use(PartsContext);
  return <Divider />;
}
