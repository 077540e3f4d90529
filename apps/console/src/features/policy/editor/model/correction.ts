import { corrected, type Slip } from "@usher/analysis";
import { type RuleDraft, toContent, toDocument } from "./rule-draft.ts";
import type { TreeNode } from "./tree.ts";
import { nodeAt } from "./tree-condition.ts";

/** Changes only the part that the correction names, so that every other row stays as it is on the page. */
export function withCorrection(draft: RuleDraft, correction: NonNullable<Slip["correction"]>): RuleDraft {
  const fixed = toContent(draft.kind, corrected(toDocument(draft), correction));
  const [top, ...steps] = correction.path.split(".");
  if (top !== "when") return { ...draft, values: fixed.values };
  const node = fixed.when.nodes.get(nodeAt(fixed.when, steps)) as TreeNode;
  return { ...draft, when: { ...draft.when, nodes: new Map(draft.when.nodes).set(nodeAt(draft.when, steps), node) } };
}
