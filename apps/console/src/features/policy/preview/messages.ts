import { countOf } from "@usher/engine";

const en = {
  view: "Show changes as",
  sentences: "Sentences",
  json: "JSON",
  kinds: {
    rule: "Rule",
    reservation: "Reservation",
    list: "List",
    pool: "Pool",
    check: "Check",
    poolOrder: "Order of pools",
  },
  types: { added: "Added", changed: "Changed", removed: "Removed" },
  renamedFrom: (id: string): string => `was ${id}`,
  moreChanges: (count: string): string => `Show more changes (${count} left)`,
  counts: (added: string, changed: string, removed: string): string =>
    `${added} added, ${changed} changed, ${removed} removed`,
  noChanges: "Nothing would change.",
  changedByList: (list: string): string => `Changing the list ${list} changes:`,

  newFindings: (count: number): string => countOf(count, "new finding"),
  resolvedFindings: (count: number): string => countOf(count, "finding resolved", "findings resolved"),
  noNewFindings: "Analysis finds nothing new.",
  analysing: "Analysing the result…",
  notAnalysed: "The result has not been analysed",
  undecided: (count: number): string => `Analysis could not decide everything about ${countOf(count, "rule")}.`,
  severities: { error: "Error", warning: "Warning" },
  resolved: "Resolved",

  changedMeanwhile: "Someone saved a change meanwhile, so nothing was written. This is the preview as of now.",
  savedAs: (revision: number): string => `Saved as revision ${revision}.`,
};

const ja: typeof en = {
  view: "変更の表示形式",
  sentences: "文章",
  json: "JSON",
  kinds: {
    rule: "ルール",
    reservation: "予約",
    list: "リスト",
    pool: "プール",
    check: "チェック",
    poolOrder: "プールの順序",
  },
  types: { added: "追加", changed: "変更", removed: "削除" },
  renamedFrom: (id) => `旧 ID: ${id}`,
  moreChanges: (count) => `さらに表示（残り ${count} 件）`,
  counts: (added, changed, removed) => `追加 ${added} 件、変更 ${changed} 件、削除 ${removed} 件`,
  noChanges: "変更はありません。",
  changedByList: (list) => `リスト ${list} の変更が影響するもの:`,

  newFindings: (count) => `新たな問題 ${count} 件`,
  resolvedFindings: (count) => `解消される問題 ${count} 件`,
  noNewFindings: "新たな問題は検出されませんでした。",
  analysing: "変更後の内容を解析しています…",
  notAnalysed: "変更後の内容は解析されていません",
  undecided: (count) => `${count} 件のルールは解析しきれませんでした。`,
  severities: { error: "エラー", warning: "警告" },
  resolved: "解消",

  changedMeanwhile: "ほかの変更が先に保存されたため、何も書き込んでいません。最新の内容でプレビューし直しました。",
  savedAs: (revision) => `リビジョン ${revision} として保存しました。`,
};

export const messages = { en, ja };
