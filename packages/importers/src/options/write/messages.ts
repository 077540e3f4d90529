const en = {
  importFirst: (lines: string): string =>
    `Usher has not imported these lines of the file as they stand: ${lines}. Import the file and save its rules first, so that none is lost.`,
  cannotSay: (what: string): string => `An options file cannot say ${what}.`,
  otherManager: "Usher writes options files for FlexLM and RLM only.",
  badName: (name: string): string => `An options file cannot hold the name “${name}”.`,
  anyCase: "FlexLM tells upper from lower case. Use “is” or “is one of” in place of “matches”.",
  noPools: (vendor: string): string => `It needs a line for each feature, and the inventory has no pool of ${vendor}.`,
  severalServers: (pools: string): string =>
    `It has no line for ${pools}: an options file cannot count seats across a pool's several servers.`,
  includesAddUp: (feature: string): string =>
    `The file has INCLUDE lines for ${feature} that Usher cannot judge, such as for a host. More of them would let more people in.`,
  eachUserInRlm:
    "RLM's manual does not say whether “MAX … user *” counts each user alone. Usher writes it only for a feature that has such a line already.",
  exempt: (feature: string): string =>
    `An EXEMPT_MAX line of the file would free some of its users from it in ${feature}.`,
  allGroups: "It needs a new group, which the file's MAX for ALL_GROUPS would then limit too.",
  notAscii: (encoding: string): string =>
    `A new line has characters beyond ASCII, which Usher cannot write as ${encoding}. Save the file as UTF-8.`,
  utf16: "A licence server cannot be relied on to read UTF-16. Save the file as UTF-8.",
};

const ja: typeof en = {
  importFirst: (lines) =>
    `ファイルの次の行は、現在の内容ではインポートされていません: ${lines}。行が失われないよう、先にファイルをインポートしてルールを保存してください。`,
  cannotSay: (what) => `オプションファイルでは、${what}を表せません。`,
  otherManager: "書き出せるのは FlexLM と RLM のオプションファイルだけです。",
  badName: (name) => `名前「${name}」はオプションファイルに書けません。`,
  anyCase: "FlexLM は大文字と小文字を区別します。パターンではなく、完全一致の条件を使ってください。",
  noPools: (vendor) => `フィーチャーごとに行が必要ですが、インベントリに ${vendor} のプールがありません。`,
  severalServers: (pools) =>
    `${pools} の行は書き出しません。オプションファイルでは、複数のサーバーにまたがってシートを数えられません。`,
  includesAddUp: (feature) =>
    `${feature} には、ホストの指定など Usher が判定できない INCLUDE 行があります。行を足すと、許可される人が増えてしまいます。`,
  eachUserInRlm:
    "「MAX … user *」がユーザーごとに数えるかどうかは、RLM のマニュアルで確認できません。すでにその行があるフィーチャーにだけ書き出します。",
  exempt: (feature) => `ファイルの EXEMPT_MAX 行により、${feature} では一部のユーザーに適用されなくなります。`,
  allGroups: "新しいグループが必要ですが、ファイルの ALL_GROUPS に対する MAX がそのグループにも適用されてしまいます。",
  notAscii: (encoding) =>
    `新しい行に ASCII 以外の文字があり、${encoding} では書き出せません。ファイルを UTF-8 で保存してください。`,
  utf16: "ライセンスサーバーが UTF-16 を読めるとは限りません。ファイルを UTF-8 で保存してください。",
};

export type ExportWording = typeof en;
export const messages = { en, ja };
