import type { Pool } from "@usher/engine";
import { useCallback, useMemo, useState } from "react";
import { useSession } from "../../api/session.ts";
import { useLocale } from "../../i18n/locale.ts";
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
import type { TriedDraft } from "./tried-draft.ts";
import { usePoolNow } from "./use-pool-now.ts";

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
  return Math.floor(Date.now() / 60_000) * 60_000;
}

function merge(choices: Choices, change: Choices): Choices {
  const servers = { ...choices.servers };
  for (const [key, fields] of Object.entries(change.servers ?? {})) servers[key] = { ...servers[key], ...fields };
  return { ...choices, ...change, request: { ...choices.request, ...change.request }, servers };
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
  // A witness brings its own pools.
  const poolNow = usePoolNow(askedRequest(choices, guess), choices.witness === undefined);

  const resolved = useMemo(() => {
    const setup = resolveSetup({ isBurst, ...choices }, guess, pools, lastDraft, timeZone, poolNow);
    const checked = toScenario(setup, thisMinute(), locale);
    const errors = new Map(checked.ok ? [] : checked.errors.map(({ path, message }) => [path, message]));
    return { setup, errors, scenario: checked.ok ? checked.value : undefined };
  }, [isBurst, choices, guess, lastDraft, pools, poolNow, timeZone, locale]);

  return {
    ...resolved,
    hasChoices: Object.keys(choices).length > 0,
    choose: useCallback((change) => setChoices((current) => merge(current, change)), []),
    reset: () => setChoices({}),
  };
}
