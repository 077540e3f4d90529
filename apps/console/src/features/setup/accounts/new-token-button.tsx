import { ROLES, type Role } from "@usher/server/contract";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { json } from "../../../api/client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { api } from "./accounts-api.ts";
import { CreateDialog } from "./create-dialog.tsx";
import { messages } from "./messages.ts";
import type { Secret } from "./secret-dialog.tsx";

export function NewTokenButton(): ReactElement {
  const t = useMessages(messages);
  const [isCreating, setCreating] = useState(false);

  async function create(account: { name: string; role: Role }): Promise<Secret> {
    const { name, secret } = await json(api.tokens.$post({ json: account }));
    return { title: t.tokenTitle(name), label: t.token, hint: t.tokenHint, value: secret };
  }

  return (
    <>
      <Button icon={Plus} onPress={() => setCreating(true)}>
        {t.newToken}
      </Button>
      {isCreating && (
        <CreateDialog
          title={t.newToken}
          nameHint={t.tokenNameHint}
          submitLabel={t.createToken}
          roles={ROLES}
          initialRole="scheduler"
          create={create}
          onClose={() => setCreating(false)}
        />
      )}
    </>
  );
}
