/** Undo by snapshots. States share structure, so a snapshot costs only what changed. */
export type History<State> = {
  readonly past: readonly State[];
  readonly present: State;
  readonly future: readonly State[];
  /** The field being typed in, and when its last key came. */
  readonly run?: TypingRun | undefined;
};

type TypingRun = { readonly field: string; readonly atMs: number };

const MOST_STEPS = 200;
const PAUSE_THAT_ENDS_A_RUN_MS = 2000;

export function startHistory<State>(present: State): History<State> {
  return { past: [], present, future: [] };
}

/** Keys typed into one field without a pause make one step. */
export function record<State>(history: History<State>, present: State, run?: TypingRun): History<State> {
  if (present === history.present) return history;
  const last = history.run;
  const joins = run && last && run.field === last.field && run.atMs - last.atMs < PAUSE_THAT_ENDS_A_RUN_MS;
  const past = joins ? history.past : [...history.past.slice(1 - MOST_STEPS), history.present];
  return { past, present, future: [], run };
}

export function undo<State>(history: History<State>): History<State> {
  const present = history.past.at(-1);
  if (present === undefined) return history;
  return { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] };
}

export function redo<State>(history: History<State>): History<State> {
  const [present, ...future] = history.future;
  if (present === undefined) return history;
  return { past: [...history.past, history.present], present, future };
}
