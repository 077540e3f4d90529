import { useQuery } from "@tanstack/react-query";
import { type ApiToken, ROLES, type Role } from "@usher/server/contract";
import { KeyRound, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { json } from "../../../api/client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { api, refreshAccounts, tokensQuery } from "./accounts-api.ts";
import { CreateDialog } from "./create-dialog.tsx";
import { messages } from "./messages.ts";
import type { Secret } from "./secret-dialog.tsx";

export function TokensCard(): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const query = useQuery(tokensQuery);
  const [isCreating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<ApiToken>();

  async function create(account: { name: string; role: Role }): Promise<Secret> {
    const { name, secret } = await json(api.tokens.$post({ json: account }));
    return { title: t.tokenTitle(name), label: t.token, hint: t.tokenHint, value: secret };
  }

  async function revoke({ id }: ApiToken): Promise<void> {
    await api.tokens[":id"].$delete({ param: { id } }).finally(refreshAccounts);
  }

  function renderTokens({ tokens }: { tokens: ApiToken[] }): ReactElement {
    if (tokens.length === 0) return <EmptyState icon={KeyRound} title={t.noTokens} description={t.noTokensHint} />;
    return (
      <DataTable headings={[t.name, t.role, t.createdBy, t.created]} hasButtons isStacked rows={tokens}>
        {(token) => (
          <tr key={token.id}>
            <td className="font-medium wrap-anywhere">{token.name}</td>
            <td>{t.roles[token.role]}</td>
            <td data-label={t.createdBy} className="text-muted wrap-anywhere">
              {token.createdBy}
            </td>
            <td data-label={t.created} className="text-muted">
              {format.dateTime(token.createdAt)}
            </td>
            <td className="row-actions text-right">
              <Button
                size="sm"
                variant="ghost"
                aria-label={t.revokeToken(token.name)}
                onPress={() => setRevoking(token)}
              >
                {t.revoke}
              </Button>
            </td>
          </tr>
        )}
      </DataTable>
    );
  }

  const createButton = (
    <Button icon={Plus} onPress={() => setCreating(true)}>
      {t.newToken}
    </Button>
  );
  return (
    <Card title={t.tokens} description={t.tokensHint} actions={createButton} flush>
      <QueryState query={query}>{renderTokens}</QueryState>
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
      {revoking && (
        <ConfirmDialog
          title={t.revokeTitle(revoking.name)}
          action={t.revoke}
          onConfirm={() => revoke(revoking)}
          onClose={() => setRevoking(undefined)}
        >
          <p>{t.revokeHint}</p>
        </ConfirmDialog>
      )}
    </Card>
  );
}
