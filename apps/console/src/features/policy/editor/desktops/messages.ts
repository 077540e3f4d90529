const en = {
  label: "Also at the licence server",
  hint: "Binds desktops too, once the options file is written.",
  linesFor: (vendors: string): string => `In the options file of ${vendors}`,
  jobsAlone: (vendors: string): string => `It binds jobs alone for ${vendors}`,
  inPart: "Only in part",
  unfinished: "Its lines appear here once it has no errors.",
  noLines: "It makes no line: it matches nobody, or no vendor in the inventory.",
  combined: "Other rules and the file's own lines may change these.",
  seeFile: "See the whole file",
};

const ja: typeof en = {
  label: "ライセンスサーバーにも適用",
  hint: "オプションファイルを書き出すと、デスクトップにも適用されます。",
  linesFor: (vendors) => `${vendors} のオプションファイル`,
  jobsAlone: (vendors) => `${vendors} ではジョブにのみ適用されます`,
  inPart: "一部のみ",
  unfinished: "エラーがなくなると、ここに行が表示されます。",
  noLines: "行は作られません。対象者がいないか、インベントリのどのベンダーにも当てはまりません。",
  combined: "ほかのルールやファイルの既存の行によって、変わることがあります。",
  seeFile: "ファイル全体を見る",
};

export const messages = { en, ja };
