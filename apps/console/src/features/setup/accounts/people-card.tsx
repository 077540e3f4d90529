import { useQuery } from "@tanstack/react-query";
import { type Invite, USER_ROLES, type User, type UserRole } from "@usher/server/contract";
import { Link2, Trash2, UserPlus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { json } from "../../../api/client.ts";
import { resumeSession, useSession } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { toast, toastError } from "../../../ui/toast.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { api, refreshAccounts, usersQuery } from "./accounts-api.ts";
import { CreateDialog } from "./create-dialog.tsx";
import { messages } from "./messages.ts";
import { RoleSelect } from "./role-select.tsx";
import { type Secret, SecretDialog } from "./secret-dialog.tsx";

interface Question {
  title: string;
  consequence: string;
  action: string;
  act: () => Promise<void>;
}

export function PeopleCard(): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const me = useSession().name;
  const query = useQuery(usersQuery);
  const [isInviting, setInviting] = useState(false);
  const [secret, setSecret] = useState<Secret>();
  const [question, setQuestion] = useState<Question>();

  function linkSecret({ user, url, expiresAt }: Invite): Secret {
    return {
      title: t.linkTitle(user.name),
      label: t.signInLink,
      hint: t.linkHint(format.dateTime(expiresAt)),
      value: url,
    };
  }

  function showNewLink({ id }: User): void {
    json(api.users[":id"].link.$post({ param: { id } })).then((invite) => setSecret(linkSecret(invite)), toastError);
  }

  function changeRole({ id, name, role: before }: User, role: UserRole): void {
    if (role === before) return;
    async function act(): Promise<void> {
      await api.users[":id"].$patch({ param: { id }, json: { role } });
      if (name === me) return resumeSession();
      await refreshAccounts();
      toast(t.roleChanged(name, t.roles[role]));
    }
    if (name === me) setQuestion({ title: t.demoteTitle, consequence: t.demoteHint, action: t.demote, act });
    else act().catch(toastError);
  }

  function askToRemove({ id, name, source }: User): void {
    async function act(): Promise<void> {
      await api.users[":id"].$delete({ param: { id } }).finally(refreshAccounts);
    }
    setQuestion({ title: t.removeTitle(name), consequence: t.removeHints[source], action: t.remove, act });
  }

  function renderRow(user: User): ReactElement {
    const byLink = user.source === "link";
    return (
      <tr key={user.id}>
        <td className="font-medium wrap-anywhere">
          {user.name} {user.name === me && <Badge tone="accent">{t.you}</Badge>}
        </td>
        <td>
          {byLink ? (
            <RoleSelect
              label={t.roleLabel(user.name)}
              hideLabel
              className="w-32"
              roles={USER_ROLES}
              value={user.role}
              onChange={(role) => changeRole(user, role)}
            />
          ) : (
            t.roles[user.role]
          )}
        </td>
        <td data-label={t.signsInWith} className="text-muted">
          {t.sources[user.source]}
        </td>
        <td data-label={t.lastSignIn} className="whitespace-nowrap text-muted">
          {user.signedInAt ? format.dateTime(user.signedInAt) : t.never}
        </td>
        <td>
          <div className="flex gap-1 md:justify-end">
            {byLink && (
              <Button
                size="sm"
                variant="ghost"
                icon={Link2}
                aria-label={t.newLinkFor(user.name)}
                onPress={() => showNewLink(user)}
              >
                {t.newLink}
              </Button>
            )}
            <IconButton size="sm" icon={Trash2} label={t.removeUser(user.name)} onPress={() => askToRemove(user)} />
          </div>
        </td>
      </tr>
    );
  }

  const inviteButton = (
    <Button variant="primary" icon={UserPlus} onPress={() => setInviting(true)}>
      {t.invite}
    </Button>
  );
  return (
    <Card title={t.people} description={t.peopleHint} actions={inviteButton} flush>
      <QueryState query={query}>
        {({ users }) => (
          <DataTable headings={[t.name, t.role, t.signsInWith, t.lastSignIn]} hasButtons isStacked rows={users}>
            {renderRow}
          </DataTable>
        )}
      </QueryState>
      {isInviting && (
        <CreateDialog
          title={t.inviteTitle}
          nameHint={t.nameHint}
          submitLabel={t.createLink}
          roles={USER_ROLES}
          initialRole="viewer"
          create={async (account) => linkSecret(await json(api.users.$post({ json: account })))}
          onClose={() => setInviting(false)}
        />
      )}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
      {question && (
        <ConfirmDialog
          title={question.title}
          action={question.action}
          onConfirm={question.act}
          onClose={() => setQuestion(undefined)}
        >
          <p>{question.consequence}</p>
        </ConfirmDialog>
      )}
    </Card>
  );
}
