const en = {
  origin: (vendor: string, lines: string, isOne: boolean): string =>
    `From the options file of ${vendor}, ${isOne ? "line" : "lines"} ${lines}.`,
  excluded: "The licence server's options file excludes you.",
  notIncluded: "The licence server's options file does not include you.",
  noSeatsAllowed: "The licence server's options file allows you no seats.",
  line: (line: number, note: string): string => `Line ${line}: ${note}`,
  notes: {
    host: "It names the host that runs the job, which is not known at submission.",
    display: "The display is not known at submission.",
    project: "It reads LM_PROJECT or RLM_PROJECT, which need not be the scheduler's project.",
    qualified: "It is about one version or licence of the feature, and a job does not say which it will use.",
    unknownGroup: "The file does not define this group.",
    wildcard: "A name has * or ? in it, and may not match as the server matches it.",
    unreadable: "It was not understood.",
    moreNames: "A line takes one name, so the others make nothing stricter.",
    setting: "Only the licence server acts on it.",
    afterAll: "It follows a MAX for all, so the server ignores it.",
    noSeats: "It reserves no seats.",
    nobody: "It is about nobody.",
    written: "Usher wrote it, from a rule that it has.",
  },
  openedBy: (line: number): string => `Line ${line} may let anyone through, so this line makes no rule.`,
  severalServers: (vendor: string): string =>
    `${vendor} has pools on several servers. The rules apply to all of them, so check that each has this options file.`,
  unknownPools: (features: string): string => `These features are not in the inventory: ${features}.`,
  listInUse: (id: string): string => `The file no longer has the list ${id}. It stays, because other rules use it.`,
  changedByHand: (id: string): string =>
    `The lines that Usher wrote for ${id} have been changed by hand. They become rules beside it: delete whichever is out of date.`,
  tooMany: (limit: number): string =>
    `The file would make more than ${limit.toLocaleString("en")} lists, rules, reservations or conditions.`,
};

const ja: typeof en = {
  origin: (vendor, lines) => `${vendor} のオプションファイルの ${lines} 行目から作成。`,
  excluded: "ライセンスサーバーのオプションファイルで除外されています。",
  notIncluded: "ライセンスサーバーのオプションファイルで許可されていません。",
  noSeatsAllowed: "ライセンスサーバーのオプションファイルで上限が 0 シートになっています。",
  line: (line, note) => `${line} 行目: ${note}`,
  notes: {
    host: "ジョブを実行するホストの指定ですが、投入時には分かりません。",
    display: "ディスプレイは投入時には分かりません。",
    project: "LM_PROJECT または RLM_PROJECT の指定で、スケジューラーのプロジェクトと同じとは限りません。",
    qualified: "フィーチャーの特定のバージョンやライセンスの指定ですが、ジョブがどれを使うかは分かりません。",
    unknownGroup: "このグループはファイルに定義されていません。",
    wildcard: "名前に * か ? があり、サーバーと同じようには照合できません。",
    unreadable: "解釈できませんでした。",
    moreNames: "1 行に指定できる名前は 1 つなので、残りの名前で制限が厳しくなることはありません。",
    setting: "ライセンスサーバーだけが使う設定です。",
    afterAll: "全員に対する MAX より後にあるため、サーバーはこの行を無視します。",
    noSeats: "予約するシートがありません。",
    nobody: "対象者がいません。",
    written: "Usher が既存のルールから書き出した行です。",
  },
  openedBy: (line) => `${line} 行目が誰を許可するか分からないため、この行からルールは作りません。`,
  severalServers: (vendor) =>
    `${vendor} のプールは複数のサーバーにあります。ルールはそのすべてに適用されるため、どのサーバーもこのオプションファイルを使っていることを確認してください。`,
  unknownPools: (features) => `次のフィーチャーはインベントリにありません: ${features}`,
  listInUse: (id) => `リスト ${id} はファイルからなくなりましたが、ほかのルールが使っているため残します。`,
  changedByHand: (id) =>
    `Usher が ${id} から書き出した行が手作業で変更されています。別のルールとして作成するため、古いほうを削除してください。`,
  tooMany: (limit) => `作成されるリスト、ルール、予約、または条件が ${limit.toLocaleString("ja")} 件を超えます。`,
};

export type OptionsWording = typeof en;
export type Note = keyof OptionsWording["notes"];
export const messages = { en, ja };
