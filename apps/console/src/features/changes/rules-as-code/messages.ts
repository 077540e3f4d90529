const en = {
  menu: "Import / export",
  exportYaml: "Export as YAML",
  exportJson: "Export as JSON",
  exportHelp: "Rules, reservations, lists, pools and checks",
  import: "Import a rule file…",
  importHelp: "See what it would change first",
  schema: "Download the JSON Schema",

  importTitle: "Import a rule file",
  drop: "Drop a YAML or JSON file here",
  sections: "Each section in the file replaces the saved one. A section that it leaves out stays as it is.",
  staleTitle: "The saved set has changed since this file was exported",
  staleHelp:
    "It cannot be applied, as that would undo those changes. Export again and repeat your edits. To replace the saved set on purpose, delete the file's basedOn line.",
  line: (line: number): string => `Line ${line}`,
  apply: "Apply",

  removeSamples: "Remove samples",
  removed: "Removed the samples. The history can bring them back.",
};

const ja: typeof en = {
  menu: "インポート／エクスポート",
  exportYaml: "YAML でエクスポート",
  exportJson: "JSON でエクスポート",
  exportHelp: "ルール、予約、リスト、プール、チェック",
  import: "ルールファイルをインポート…",
  importHelp: "適用前に変更内容を確認できます",
  schema: "JSON Schema をダウンロード",

  importTitle: "ルールファイルのインポート",
  drop: "YAML または JSON ファイルをここにドロップ",
  sections: "ファイルにあるセクションは保存済みの内容を置き換えます。ファイルにないセクションはそのまま残ります。",
  staleTitle: "このファイルのエクスポート後に、保存済みの内容が変更されています",
  staleHelp:
    "その変更を取り消してしまうため、適用できません。エクスポートし直して、もう一度編集してください。保存済みの内容をあえて置き換える場合は、ファイルの basedOn の行を削除します。",
  line: (line) => `${line} 行目`,
  apply: "適用",

  removeSamples: "サンプルを削除",
  removed: "サンプルを削除しました。履歴から復元できます。",
};

export const messages = { en, ja };
