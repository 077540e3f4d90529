import { createStore, type StoreApi } from "zustand";
import type { ConditionResult, ConditionResults } from "../../explanation/condition-result.ts";
import type { Draft } from "../draft/draft.ts";
import { type Edit, editDraft, type Outcome } from "../draft/edit-draft.ts";
import { type History, record, redo, startHistory, undo } from "../draft/history.ts";
import { lineageOf, type NodeId } from "../draft/tree.ts";
import { nodeAt } from "../draft/tree-condition.ts";
import type { FieldKey } from "../review/field-key.ts";
import type { Review } from "../review/review.ts";

export interface Drop {
  id: NodeId;
  side: "before" | "after" | "inside";
  isRefused: boolean;
}

/** What a key changes. */
export interface DraftState {
  history: History<Draft>;
  /** What was typed as JSON since the form last changed. It is applied whenever the form can hold it. */
  typedJson?: { text: string; isApplied: boolean };
}

/** What is shown round the draft. It is a store of its own, so that a key wakes none of its many subscribers. */
export interface EditorState {
  /** Follows the draft once the keys stop. */
  review: Review;
  /** Blanks count as errors too, after the first try to save. */
  showsBlanks: boolean;
  /** A new object for each request. `inside` holds the nodes that must be on the page first. */
  focus?: { key: FieldKey; inside: ReadonlySet<NodeId> };
  /** How each condition fared with the request picked in the dry run. */
  results?: ReadonlyMap<NodeId, ConditionResult>;
  dragged?: NodeId;
  drop?: Drop;
  /** For screen readers. */
  announcement?: string;
}

/** Each control subscribes to its own part of the state, so a key renders that control and not the page. */
export class EditorStore {
  readonly drafts: StoreApi<DraftState>;
  readonly state: StoreApi<EditorState>;

  constructor(review: Review) {
    this.drafts = createStore<DraftState>(() => ({ history: startHistory(review.draft) }));
    this.state = createStore<EditorState>(() => ({ review, showsBlanks: false }));
  }

  get draft(): Draft {
    return this.drafts.getState().history.present;
  }

  /** Edits with the same `typingIn` that follow each other closely are undone together. */
  edit(edit: Edit, typingIn?: FieldKey): Outcome {
    const outcome = editDraft(this.draft, edit);
    if ("refused" in outcome) return outcome;
    const run = typingIn === undefined ? undefined : { field: typingIn, atMs: Date.now() };
    this.#travel((history) => record(history, outcome.draft, run));
    return outcome;
  }

  undo(): void {
    this.#travel(undo);
  }

  redo(): void {
    this.#travel(redo);
  }

  focus(key: FieldKey): void {
    const id = Number.parseInt(key, 10);
    const inside = new Set([...lineageOf(this.draft.when, id), ...lineageOf(this.draft.during, id)]);
    this.state.setState({ focus: { key, inside } });
  }

  /** The paths are those of the reviewed draft, which is what the dry run was given. */
  showResults(byPath: ConditionResults | undefined): void {
    const { draft } = this.state.getState().review;
    const byNode = Array.from(byPath ?? [], ([path, result]): [NodeId, ConditionResult] => {
      const [top, ...steps] = path.split(".");
      return [nodeAt(top === "during" ? draft.during : draft.when, steps), result];
    });
    this.state.setState({ results: byPath && new Map(byNode) });
  }

  #travel(step: (history: History<Draft>) => History<Draft>): void {
    this.drafts.setState(({ history }) => ({ history: step(history), typedJson: undefined }));
  }
}
