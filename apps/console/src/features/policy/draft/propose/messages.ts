import { countOf } from "@usher/engine";

const en = {
  summary: (id: string, author: string, edits: number): string => `#${id} by ${author} · ${countOf(edits, "edit")}`,
  addToProposal: "Add to proposal",
  proposeHelp: "Nothing changes for jobs until the proposal is applied.",
  proposal: "Proposal",
  newProposal: "A new proposal",
  titleField: "Title",
  descriptionField: "Why (optional)",
  create: "Create proposal",
  add: "Add",
  notLoadedYet: "The proposal has not been loaded yet. Try again.",
  replaces: (ids: string): string => `It already changes ${ids}. Yours takes the draftKey of that.`,
  voidsApproval: "Changing the proposal withdraws its approvals and its schedule.",
  addedTo: (title: string): string => `Added to the proposal “${title}”.`,
  review: "Review",
};

const ja: typeof en = {
  summary: (id, author, edits) => `#${id} 作成者 ${author} · 編集 ${edits.toLocaleString("ja")} 件`,
  addToProposal: "提案に追加",
  proposeHelp: "提案を適用するまで、ジョブには影響しません。",
  proposal: "追加先の提案",
  newProposal: "新しい提案",
  titleField: "タイトル",
  descriptionField: "理由（任意）",
  create: "提案を作成",
  add: "追加",
  notLoadedYet: "提案をまだ読み込めていません。もう一度お試しください。",
  replaces: (ids) => `この提案には ${ids} の変更がすでにあります。今回の内容で置き換えます。`,
  voidsApproval: "提案を変更すると、承認と適用予定は取り消されます。",
  addedTo: (title) => `提案「${title}」に追加しました。`,
  review: "レビュー",
};

export const messages = { en, ja };
