import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { LIMITS } from "@usher/engine";
import { type KeyboardEvent, type ReactElement, useEffect, useState } from "react";
import { Autocomplete, Header, Input, Menu, MenuItem, MenuSection, Text, TextField } from "react-aria-components";
import { json } from "../../api/client.ts";
import { findApi } from "../../api/find.ts";
import { useMessages } from "../../i18n/locale.ts";
import { ErrorState } from "../../ui/error-state.tsx";
import { isComposing, keepKeysInComposition } from "../../ui/ime.ts";
import { useDebounced } from "../../ui/use-debounced.ts";
import { messages } from "./messages.ts";
import { groupResults, type Result } from "./results.ts";

interface SearchViewProps {
  text: string;
  onText: (text: string) => void;
  onOpen: (result: Result) => void;
}

const TYPING_PAUSE_MS = 120;

export function SearchView({ text, onText, onOpen }: SearchViewProps): ReactElement {
  const t = useMessages(messages);
  const typed = text.trim();
  const search = useDebounced(typed, TYPING_PAUSE_MS);
  const query = useQuery({
    queryKey: ["find", search],
    queryFn: async ({ signal }) => ({
      search,
      groups: groupResults(await json(findApi.find.$get({ query: { search } }, { init: { signal } })), search),
    }),
    enabled: search !== "",
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const answer = typed === "" ? undefined : query.data;
  const isBehind = typed !== "" && answer?.search !== typed;

  // Enter that comes before the answer is meant for its first result, and not for what is still on screen.
  const [enteredOn, setEnteredOn] = useState<string>();
  const awaited = enteredOn === typed && !isBehind ? answer?.groups[0]?.results[0] : undefined;
  useEffect(() => {
    if (awaited) onOpen(awaited);
  }, [awaited, onOpen]);

  function holdEarlyEnter(event: KeyboardEvent): void {
    keepKeysInComposition(event);
    if (event.key !== "Enter" || !isBehind || isComposing(event)) return;
    event.preventDefault();
    event.stopPropagation();
    setEnteredOn(typed);
  }

  const renderResult = (result: Result, id: string): ReactElement => (
    <MenuItem key={id} id={id} textValue={result.name} className="option min-h-8" onAction={() => onOpen(result)}>
      <Text slot="label" className="max-w-full shrink-0 truncate">
        {result.name}
      </Text>
      {result.note && (
        <Text slot="description" className="truncate text-xs text-muted">
          {result.note}
        </Text>
      )}
    </MenuItem>
  );
  const note = typed === "" ? t.hint : !isBehind && answer?.groups.length === 0 && t.nothing;
  return (
    <Autocomplete inputValue={text} onInputChange={onText}>
      <TextField aria-label={t.field} autoFocus maxLength={LIMITS.textLength}>
        <Input placeholder={t.field} className="control" onKeyDownCapture={holdEarlyEnter} />
      </TextField>
      {query.isError && <ErrorState error={query.error} onRetry={query.refetch} />}
      <p role="status" className="text-muted empty:hidden">
        {note}
      </p>
      {answer && (
        // A new list for each answer, which starts at its first result.
        <Menu key={answer.search} aria-label={t.results} autoFocus="first" className="-mx-2 -mt-2 outline-none">
          {answer.groups.map(({ kind, results, more }) => (
            <MenuSection key={kind}>
              <Header className="option-heading">{more ? t.firstOf(t.kinds[kind]) : t.kinds[kind]}</Header>
              {results.map((result, at) => renderResult(result, `${kind}-${at}`))}
            </MenuSection>
          ))}
          <MenuSection aria-label={t.kinds.rules} className="mt-2 border-t pt-2 text-muted">
            {renderResult({ name: t.inRules(answer.search), page: { to: "/", search: { q: answer.search } } }, "text")}
          </MenuSection>
        </Menu>
      )}
    </Autocomplete>
  );
}
