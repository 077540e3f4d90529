import type { Locale } from "@usher/engine";
import type { UnseenValue } from "@usher/simulator";
import { createFormControl } from "react-hook-form";
import { createStore, type StoreApi } from "zustand";
import { isSame } from "../../draft/merge.ts";
import type { ConditionResult, ConditionResults } from "../../explanation/condition-result.ts";
import { editTree, type TreeChange, type TreeCommand } from "../model/edit-tree.ts";
import { type History, record, redo, startHistory, undo } from "../model/history.ts";
import { type FormValues, type RuleDraft, treeHolding } from "../model/rule-draft.ts";
import { type NodeId, pathToRoot, type Tree } from "../model/tree.ts";
import { nodeAt } from "../model/tree-condition.ts";
import type { FieldKey } from "../review/field-key.ts";
import { formErrors } from "../review/form-resolver.ts";
import { type Review, reviewDraft } from "../review/review.ts";
import type { Site } from "../review/site.ts";

export interface Drop {
  id: NodeId;
  side: "before" | "after" | "inside";
  isRefused: boolean;
}

/** What the history says of one condition or group. */
export interface ShownCount {
  text: string;
  label: string;
  isNone?: boolean;
  unseen?: (UnseenValue & { message: string; fixLabel?: string })[];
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
  /** Of the history that the draft is tried on. */
  workloadId?: string;
  /** With what was counted, which the draft may have left behind. */
  counts?: { tree: Tree; workloadId: string; byNode: ReadonlyMap<NodeId, ShownCount> };
  /** Of the summary bar, in pixels. */
  barHeight?: number;
  dragged?: NodeId;
  drop?: Drop;
  /** For screen readers. */
  announcement?: string;
}

/**
 * The fields and actions live in react-hook-form and the conditions in immutable trees. Each change of either becomes
 * one step of one history. A control subscribes to its own part, so a key renders that control and not the page.
 */
export class EditorStore {
  readonly form: ReturnType<typeof createFormControl<FormValues>>;
  readonly history: StoreApi<History<RuleDraft>>;
  readonly state: StoreApi<EditorState>;
  #reviewedWith: [Site, Locale];

  constructor(draft: RuleDraft, site: Site, locale: Locale) {
    this.#reviewedWith = [site, locale];
    this.history = createStore(() => startHistory(draft));
    this.state = createStore<EditorState>(() => ({ review: reviewDraft(draft, site, locale), showsBlanks: false }));
    this.form = createFormControl<FormValues>({
      defaultValues: draft.values,
      resolver: (values) => ({ values, errors: formErrors({ ...this.draft, values }, ...this.#reviewedWith) }) as never,
    });
    this.form.subscribe({
      formState: { values: true },
      callback: ({ name, type }) => {
        const values = this.form.getValues();
        if (isSame(values, this.draft.values)) return;
        this.#record({ ...this.draft, values: structuredClone(values) }, type === "change" ? name : undefined);
      },
    });
  }

  get draft(): RuleDraft {
    return this.history.getState().present;
  }

  /** Changes with the same `typingIn` that follow each other closely are undone together. */
  replace(draft: RuleDraft, typingIn?: FieldKey): void {
    this.#record(draft, typingIn);
    this.#fillForm();
  }

  run(command: TreeCommand, typingIn?: FieldKey): TreeChange {
    const name = treeHolding(this.draft, command.id);
    const change = editTree(this.draft[name], command);
    if ("tree" in change && change.tree !== this.draft[name]) {
      this.#record({ ...this.draft, [name]: change.tree }, typingIn);
    }
    return change;
  }

  undo(): void {
    this.history.setState(undo, true);
    this.#fillForm();
  }

  redo(): void {
    this.history.setState(redo, true);
    this.#fillForm();
  }

  /** Checks the draft as it is now, and has the form show its share of the errors. */
  review(site: Site = this.#reviewedWith[0], locale: Locale = this.#reviewedWith[1]): Review {
    this.#reviewedWith = [site, locale];
    const { tried, errors } = this.state.getState().review;
    const fresh = reviewDraft(this.draft, site, locale);
    // The dry run and the analysis start again whenever `tried` is a new object.
    const review = isSame(tried, fresh.tried) ? { ...fresh, tried } : fresh;
    this.state.setState({ review });
    // Validating renders every field, so it is left out while there is no error to show or to clear.
    if (errors.size + review.errors.size > 0) void this.form.trigger();
    return review;
  }

  focus(key: FieldKey): void {
    const id = Number.parseInt(key, 10);
    const inside = new Set([...pathToRoot(this.draft.when, id), ...pathToRoot(this.draft.during, id)]);
    this.state.setState({ focus: { key, inside } });
  }

  /** False if there is none. */
  focusFirstError(): boolean {
    const [first] = this.state.getState().review.errors.keys();
    if (first !== undefined) this.focus(first);
    return first !== undefined;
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

  #record(draft: RuleDraft, typingIn: FieldKey | undefined): void {
    const run = typingIn === undefined ? undefined : { field: typingIn, atMs: Date.now() };
    this.history.setState((history) => record(history, draft, run), true);
  }

  #fillForm(): void {
    if (!isSame(this.form.getValues(), this.draft.values)) this.form.reset(this.draft.values, { keepErrors: true });
  }
}
