import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { isSamePool, MINUTE_MS, type Pool, type PoolName, type SpendingFact } from "@usher/engine";
import { useCallback, useMemo, useState } from "react";
import { json } from "../../../api/client.ts";
import { useSession } from "../../../api/session.ts";
import { api } from "../../../api/simulation.ts";
import { useLocale } from "../../../i18n/locale.ts";
import { api as budgetsApi } from "../../monitor/budgets/api.ts";
import { guessRequest } from "./guess-request.ts";
import type { RequestFields } from "./setup.ts";
import {
  askedRequest,
  type Choices,
  choicesFromWitness,
  resolveSetup,
  type Scenario,
  type Setup,
  toScenario,
  type Witness,
} from "./setup.ts";
import type { SpentSoFar } from "./spent.ts";
import { spendingFactsOf } from "./spent.ts";
import type { TriedDraft } from "./tried-draft.ts";

const FOLLOWING = { placeholderData: keepPreviousData, refetchInterval: 10_000 };

/**
 * The pool, and then those that it draws on, with the counts and health that they have now.
 * Undefined until they are known, and for one that the inventory lacks.
 */
function usePoolsNow(asked: PoolName, inventory: readonly Pool[], isWanted: boolean): Pool[] | undefined {
  const { vendor } = asked;
  const draws = inventory.find((pool) => isSamePool(pool, asked))?.draws ?? [];
  const features = [asked, ...draws].map(({ feature }) => feature);
  const { data } = useQuery({
    ...FOLLOWING,
    queryKey: ["policy", "pools", "now", vendor, features],
    queryFn: async () => {
      const answers = features.map((feature) => json(api.simulate.pool.$get({ query: { vendor, feature } })));
      return (await Promise.all(answers)).flatMap(({ pool }) => pool ?? []);
    },
    enabled: isWanted,
  });
  return isWanted && data?.[0] && isSamePool(data[0], asked) ? data : undefined;
}

/** `drafted` are the budget facts that the draft tests. */
function useSpentNow(
  { vendor, user, project }: RequestFields,
  drafted: readonly SpendingFact[],
): SpentSoFar | undefined {
  const query = { vendor, user, project, always: drafted.length > 0 ? "true" : "false" } as const;
  return useQuery({
    ...FOLLOWING,
    queryKey: ["policy", "budgets", "spent", query],
    queryFn: () => json(budgetsApi.budgets.spent.$get({ query })),
  }).data;
}

interface SetupState {
  setup: Setup;
  /** Undefined while a control has an error. */
  scenario?: Scenario;
  errors: ReadonlyMap<string, string>;
  hasChoices: boolean;
  choose(change: Choices): void;
  reset(): void;
}

function thisMinute(): number {
  return Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;
}

function merge(choices: Choices, change: Choices): Choices {
  const servers = { ...choices.servers };
  for (const [key, fields] of Object.entries(change.servers ?? {})) servers[key] = { ...servers[key], ...fields };
  return {
    ...choices,
    ...change,
    request: { ...choices.request, ...change.request },
    servers,
    spent: { ...choices.spent, ...change.spent },
  };
}

/** The dry run's controls: they follow the draft until the person, or a witness, sets them. */
export function useSetup(
  given: TriedDraft | null | undefined,
  pools: readonly Pool[],
  witness: Witness | undefined,
): SetupState {
  const draft = given ?? undefined;
  // With no draft there is no change to show in a burst, and a check is usually of one request.
  const isBurst = given !== null;
  const { timeZone } = useSession();
  const locale = useLocale();
  const [choices, setChoices] = useState<Choices>({});

  const [loadedWitness, setLoadedWitness] = useState<Witness>();
  if (witness !== loadedWitness) {
    setLoadedWitness(witness);
    if (witness) setChoices(choicesFromWitness(witness));
  }

  // While the draft has errors, the request stays as the last good draft had it.
  const [lastDraft, setLastDraft] = useState(draft);
  if (draft !== undefined && draft !== lastDraft) setLastDraft(draft);

  const guess = useMemo(() => guessRequest(lastDraft, pools, thisMinute(), timeZone), [lastDraft, pools, timeZone]);
  const asked = askedRequest(choices, guess);
  // A witness brings its own pools.
  const poolsNow = usePoolsNow(asked, pools, choices.witness === undefined);
  const spentNow = useSpentNow(asked, spendingFactsOf(lastDraft));

  const resolved = useMemo(() => {
    const setup = resolveSetup({ isBurst, ...choices }, guess, pools, lastDraft, timeZone, {
      pools: poolsNow,
      spent: spentNow,
    });
    const checked = toScenario(setup, thisMinute(), locale);
    const errors = new Map(checked.ok ? [] : checked.errors.map(({ path, message }) => [path, message]));
    return { setup, errors, scenario: checked.ok ? checked.value : undefined };
  }, [isBurst, choices, guess, lastDraft, pools, poolsNow, spentNow, timeZone, locale]);

  return {
    ...resolved,
    hasChoices: Object.keys(choices).length > 0,
    choose: useCallback((change) => setChoices((current) => merge(current, change)), []),
    reset: () => setChoices({}),
  };
}
