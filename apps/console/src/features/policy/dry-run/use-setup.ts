import { MINUTE_MS, type Pool } from "@usher/engine";
import { useCallback, useMemo, useState } from "react";
import { useSession } from "../../../api/session.ts";
import { useLocale } from "../../../i18n/locale.ts";
import { guessRequest } from "./guess-request.ts";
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
import { spendingFactsOf } from "./spent.ts";
import type { TriedDraft } from "./tried-draft.ts";
import { usePoolsNow, useSpentNow } from "./use-now.ts";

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
