import { LogOut } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "react-aria-components";
import { messages as sessionMessages } from "../api/messages.ts";
import { signOut, useSession } from "../api/session.ts";
import { useMessages } from "../i18n/locale.ts";
import { Menu, MenuItem, MenuSection } from "../ui/menu.tsx";
import { toastError } from "../ui/toast.tsx";
import { messages } from "./messages.ts";
import { useSessionWatch } from "./use-session-watch.ts";

export function AccountMenu(): ReactElement {
  const t = useMessages(messages);
  const roleNames = useMessages(sessionMessages).roles;
  const { name, role, timeZone } = useSession();
  useSessionWatch();
  const trigger = (
    <Button
      aria-label={t.signedInAs(name)}
      className="ml-1 size-7 shrink-0 cursor-pointer rounded-full bg-accent-soft text-xs font-semibold text-accent uppercase"
    >
      {[...name][0]}
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuSection
        header={
          <>
            <p className="max-w-64 truncate font-medium">{name}</p>
            <p className="text-xs text-muted">{roleNames[role]}</p>
            <p className="text-xs text-muted">{t.timesAreIn(timeZone)}</p>
          </>
        }
      >
        <MenuItem icon={LogOut} onAction={() => signOut().catch(toastError)}>
          {t.signOut}
        </MenuItem>
      </MenuSection>
    </Menu>
  );
}
