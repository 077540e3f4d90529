import { useMutation } from "@tanstack/react-query";
import type { Role } from "@usher/server/access/roles.ts";
import { type ReactElement, useState } from "react";
import { ApiError } from "../../api/api-error.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { refreshAccounts } from "./accounts-api.ts";
import { messages } from "./messages.ts";
import { RoleSelect } from "./role-select.tsx";
import { type Secret, SecretDialog } from "./secret-dialog.tsx";

interface CreateDialogProps<R extends Role> {
  title: string;
  nameHint: string;
  submitLabel: string;
  roles: readonly R[];
  initialRole: R;
  create: (account: { name: string; role: R }) => Promise<Secret>;
  onClose: () => void;
}

/** Asks for a name and a role, then shows the link or token that was made for them. */
export function CreateDialog<R extends Role>(props: CreateDialogProps<R>): ReactElement {
  const { title, nameHint, submitLabel, roles, initialRole, create, onClose } = props;
  const t = useMessages(messages);
  const [name, setName] = useState("");
  const [role, setRole] = useState(initialRole);
  const creation = useMutation({ mutationFn: create, onSuccess: refreshAccounts, gcTime: 0 });
  if (creation.data) return <SecretDialog secret={creation.data} onClose={onClose} />;

  const { error, isPending } = creation;
  const nameError = error instanceof ApiError ? error.errors.find(({ path }) => path === "name")?.message : undefined;
  const footer = (
    <>
      <Button onPress={onClose}>{t.cancel}</Button>
      <Button type="submit" variant="primary" isPending={isPending}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog
      title={title}
      size="sm"
      footer={footer}
      onClose={onClose}
      onSubmit={() => isPending || creation.mutate({ name, role })}
    >
      <TextField label={t.name} description={nameHint} value={name} onChange={setName} error={nameError} autoFocus />
      <RoleSelect label={t.role} description={t.roleHints[role]} roles={roles} value={role} onChange={setRole} />
      {error && !nameError && <Callout tone="danger">{error.message}</Callout>}
    </Dialog>
  );
}
