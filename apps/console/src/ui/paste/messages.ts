import { countOf } from "@usher/engine";

const en = {
  pasteTitle: "Which cells are the values?",
  take: "Take",
  column: (number: number, first: string): string => `Column ${number}: ${first}`,
  everyCell: "Every cell",
  wholeLines: "Each line as it is",
  headingRows: "Rows to leave out at the top",
  headingRowsHelp: "A title, or the columns' headings",
  add: (count: number): string => `Add ${countOf(count, "value")}`,
};

const ja: typeof en = {
  pasteTitle: "どのセルを値にしますか？",
  take: "取り込む範囲",
  column: (number, first) => `${number} 列目: ${first}`,
  everyCell: "すべてのセル",
  wholeLines: "各行をそのまま",
  headingRows: "先頭から除く行数",
  headingRowsHelp: "タイトルや見出しの行",
  add: (count) => `${count.toLocaleString("ja")} 件を追加`,
};

export const messages = { en, ja };
