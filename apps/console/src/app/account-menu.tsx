import { LogOut } from "lucide-react";
import type { ReactElement } from "react";
import { Button, Header, MenuSection } from "react-aria-components";
import { signOut, useSession } from "../api/session.ts";
import { useMessages } from "../i18n/locale.ts";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { toastError } from "../ui/toast.tsx";
import { messages } from "./messages.ts";

export function AccountMenu(): ReactElement {
  const t = useMessages(messages);
  const { name, role, timeZone } = useSession();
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
      <MenuSection>
        <Header className="mb-1 border-b px-2 pt-1 pb-2">
          <p className="max-w-64 truncate font-medium">{name}</p>
          <p className="text-xs text-muted">{t.roles[role]}</p>
          <p className="text-xs text-muted">{t.timesAreIn(timeZone)}</p>
        </Header>
        <MenuItem icon={LogOut} onAction={() => signOut().catch(toastError)}>
          {t.signOut}
        </MenuItem>
      </MenuSection>
    </Menu>
  );
}
