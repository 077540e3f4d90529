import { useQuery } from "@tanstack/react-query";
import type { ApiToken } from "@usher/server/contract";
import { KeyRound } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Card } from "../../../ui/card.tsx";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";
import { DataTable } from "../../../ui/data-table.tsx";
import { EmptyState } from "../../../ui/empty-state.tsx";
import { QueryState } from "../../../ui/query-state.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { api, refreshAccounts, tokensQuery } from "./accounts-api.ts";
import { messages } from "./messages.ts";
import { NewTokenButton } from "./new-token-button.tsx";

export function TokensCard(): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const query = useQuery(tokensQuery);
  const [revoking, setRevoking] = useState<ApiToken>();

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

  return (
    <Card title={t.tokens} description={t.tokensHint} actions={<NewTokenButton />} flush>
      <QueryState query={query}>{renderTokens}</QueryState>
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
