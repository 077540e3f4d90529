import { useState } from "react";
import * as z from "zod";
import { createStore, type StoreApi, useStore } from "zustand";
import { queryClient } from "../../../api/query-client.ts";
import { sessionQuery, useSession } from "../../../api/session.ts";
import { isTabOpen, TAB_ID } from "./tab.ts";

/** A draft in the browser's storage. */
export interface StoredDraft<Value> {
  tab: string;
  atMs: number;
  value: Value;
}

export interface KeptState<Value> {
  value: Value | undefined;
  keptAtMs: number | undefined;
  /** False while the browser has no room for it, so that it will not outlive the page. */
  isStored: boolean;
  /** The same person's drafts of the same thing, in other tabs. */
  others: StoredDraft<Value>[];
}

/**
 * One person's unsaved work on one thing, in one tab. A tab writes only its own entry, so it cannot wipe another's;
 * what a closed tab left is taken up by the next tab that comes here.
 */
export class KeptDraft<Value> {
  readonly state: StoreApi<KeptState<Value>>;
  readonly #prefix: string;
  readonly #schema: z.ZodType<{ atMs: number; value: Value }>;

  constructor(prefix: string, schema: z.ZodType<Value>) {
    this.#prefix = prefix;
    this.#schema = z.object({ atMs: z.number(), value: schema });
    const own = this.#read(TAB_ID);
    this.state = createStore<KeptState<Value>>(() => ({
      value: own?.value,
      keptAtMs: own?.atMs,
      isStored: true,
      others: this.#readOthers(),
    }));
    const orphan = this.state.getState().others.find(({ tab }) => !isTabOpen(tab));
    if (own === undefined && orphan) this.takeUp(orphan);
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(prefix)) this.state.setState({ others: this.#readOthers() });
    });
    addEventListener("beforeunload", (event) => this.state.getState().isStored || event.preventDefault());
  }

  readonly get = (): Value | undefined => this.state.getState().value;

  readonly set = (value: Value | undefined): void => {
    const keptAtMs = value === undefined ? undefined : Date.now();
    this.state.setState({ value, keptAtMs, isStored: this.#write(value) });
  };

  /** Goes on with another tab's draft here. A tab that is still open keeps its copy. */
  readonly takeUp = (other: StoredDraft<Value>): void => {
    this.set(other.value);
    this.state.setState({ keptAtMs: other.atMs });
    if (this.state.getState().isStored && !isTabOpen(other.tab)) this.discardOther(other);
  };

  readonly discardOther = ({ tab }: StoredDraft<Value>): void => {
    localStorage.removeItem(this.#prefix + tab);
    this.state.setState({ others: this.#readOthers() });
  };

  #write(value: Value | undefined): boolean {
    try {
      if (value === undefined) localStorage.removeItem(this.#prefix + TAB_ID);
      else localStorage.setItem(this.#prefix + TAB_ID, JSON.stringify({ atMs: Date.now(), value }));
      return true;
    } catch {
      return false;
    }
  }

  #read(tab: string): StoredDraft<Value> | undefined {
    const stored = this.#schema.safeParse(JSON.parse(localStorage.getItem(this.#prefix + tab) ?? "null"));
    return stored.success ? { ...stored.data, tab } : undefined;
  }

  /** The latest first. */
  #readOthers(): StoredDraft<Value>[] {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.#prefix) && key !== this.#prefix + TAB_ID)
      .flatMap((key) => this.#read(key.slice(this.#prefix.length)) ?? [])
      .sort((a, b) => b.atMs - a.atMs);
  }
}

const opened = new Map<string, KeptDraft<unknown>>();

/** `draftKey` names what is being edited, such as `servers`. */
export function keptDraft<Value>(
  draftKey: string,
  schema: z.ZodType<Value>,
  user: string | undefined = queryClient.getQueryData(sessionQuery.queryKey)?.name,
): KeptDraft<Value> {
  const prefix = `usher.draft.${JSON.stringify([user, draftKey])}`;
  const kept = (opened.get(prefix) as KeptDraft<Value> | undefined) ?? new KeptDraft(prefix, schema);
  opened.set(prefix, kept as KeptDraft<unknown>);
  return kept;
}

export interface FollowedDraft<Value>
  extends KeptState<Value>,
    Pick<KeptDraft<Value>, "get" | "set" | "takeUp" | "discardOther"> {
  /** When it was last kept, if the page opened with it. */
  restoredAtMs: number | undefined;
}

export function useKeptDraft<Value>(draftKey: string, schema: z.ZodType<Value>): FollowedDraft<Value> {
  const { state, get, set, takeUp, discardOther } = keptDraft(draftKey, schema, useSession().name);
  const current = useStore(state);
  const [restoredAtMs, setRestoredAtMs] = useState(current.keptAtMs);
  if (restoredAtMs !== undefined && current.value === undefined) setRestoredAtMs(undefined);
  return { ...current, restoredAtMs, get, set, takeUp, discardOther };
}
