import { countOf } from "@usher/engine";
import { common } from "../../../i18n/common.ts";

const en = {
  ...common.en,
  title: "Lists",
  description: "Names, hosts or networks that are kept in one place. Every rule that uses a list follows it at once.",
  newList: "New list",
  emptyTitle: "No lists yet",
  emptyHelp: "Paste your contractors from a spreadsheet once, and pick the list in any condition.",
  search: "Search ids and values",
  noneMatch: "No list matches the search",
  id: "List Id",
  values: "Values",
  usedBy: "Used by",
  unused: "Not used yet",
  inProposal: (ids: string): string => `In this proposal: ${ids}`,
  count: (count: number): string => countOf(count, "value"),
  inUse: "Take it out of its rules first",
  deleted: (id: string): string => `Deleted ${id}`,

  editTitle: (id: string): string => `List ${id}`,
  notFound: (id: string): string => `There is no list ${id}`,
  allLists: "All lists",
  idInUse: "A list keeps its id while it is in use.",
  descriptionField: "Description (optional)",
  valuesField: "Values, one on each line",
  valuesPlaceholder: "Type, or paste cells from a spreadsheet",
  repeats: (count: number): string => `${countOf(count, "repeat is", "repeats are")} left out`,
  oneValue: (line: string): string => `“${line}” counts as one value. If it is several, put each on a line of its own.`,
  preview: "What saving would change",
  nothingToPreview: "Your changes appear here, with the rules that they reach.",
  saved: (id: string): string => `Saved ${id}`,
};

const ja: typeof en = {
  ...common.ja,
  title: "リスト",
  description:
    "名前、ホスト、ネットワークを 1 か所で管理します。リストを変更すると、使用しているすべてのルールにすぐ反映されます。",
  newList: "新規リスト",
  emptyTitle: "リストはまだありません",
  emptyHelp: "たとえば協力会社のユーザーを表計算ソフトから貼り付けておくと、どの条件でも選べます。",
  search: "ID や値で検索",
  noneMatch: "検索条件に一致するリストはありません",
  id: "リスト ID",
  values: "値",
  usedBy: "使用している場所",
  unused: "未使用",
  inProposal: (ids) => `この提案の中: ${ids}`,
  count: (count) => `${count.toLocaleString("ja")} 件`,
  inUse: "先にルールから外してください",
  deleted: (id) => `${id} を削除しました`,

  editTitle: (id) => `リスト ${id}`,
  notFound: (id) => `リスト ${id} はありません`,
  allLists: "リスト一覧へ",
  idInUse: "使用中のリストの ID は変更できません。",
  descriptionField: "説明（任意）",
  valuesField: "値（1 行に 1 つ）",
  valuesPlaceholder: "入力するか、表計算ソフトのセルを貼り付けます",
  repeats: (count) => `重複する ${count.toLocaleString("ja")} 件は除きます`,
  oneValue: (line) => `「${line}」は 1 つの値として扱われます。複数の値であれば、行を分けてください。`,
  preview: "保存した場合の変更",
  nothingToPreview: "変更内容と、影響を受けるルールがここに表示されます。",
  saved: (id) => `${id} を保存しました`,
};

export const messages = { en, ja };
