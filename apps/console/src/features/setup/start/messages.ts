const count = (n: number, one: string): string => `${n.toLocaleString("en")} ${one}${n === 1 ? "" : "s"}`;
const digits = (n: number): string => n.toLocaleString("ja");

const en = {
  title: "Start from your files",
  description:
    "Drop what your site already has. Usher says what each file is, and saves nothing until you have seen it.",
  drop: "Drop licence files, lmstat output, options files, logs, sacct output, lsb.acct or CSV",
  steps: "Steps",
  done: "Done",
  review: (n: number): string => `Review ${count(n, "file")}`,
  reviewFile: (name: string): string => `Review ${name}`,

  servers: "Servers",
  serversHelp:
    "A licence file, or the output of “lmutil lmstat -a” or “rlmutil rlmstat -a”, gives the pools and when they expire.",
  pools: (n: number): string => `${count(n, "pool")} in the inventory.`,
  openServers: "Open Servers",
  prices: "Prices",
  pricesHelp: "If a server is metered, give its price, and replays will show cost. Seats that you own need none.",
  priced: (n: number): string => `A price is set for ${count(n, "server")}.`,
  setPrices: "Set prices",
  price: (pool: string, server: string): string => `${pool} on ${server}`,
  priceUnit: "The price of one seat for one hour.",
  badPrice: "Give a price from 0.",
  findPool: "Find a pool or server",
  cancel: "Cancel",
  save: "Save",
  policy: "Existing policy",
  policyHelp: "An options file becomes lists, rules and reservations, so that no job starts only to be refused.",
  rules: (n: number): string => `${count(n, "rule")} saved.`,
  openRules: "Open Rules",
  history: "History",
  historyHelp: "Logs and job records become one workload. Rotated logs join up, and an overlap counts once.",
  workloads: (n: number): string => `${count(n, "workload")} imported.`,
  replay: "First replay",
  replayHelp: "See who would wait, and what it would cost, under your rules.",
  replayWorkload: (name: string): string => `Replay ${name}`,
  hooks: "Hooks",
  hooksHelp:
    "When the replay looks right, run this on the scheduler's host. It prints what to install; write lsf for LSF.",
};

const ja: typeof en = {
  title: "手元のファイルから始める",
  description: "サイトにあるファイルをドロップしてください。種類を判別し、内容を確認するまで何も保存しません。",
  drop: "ライセンスファイル、lmstat の出力、オプションファイル、ログ、sacct の出力、lsb.acct、CSV をドロップ",
  steps: "手順",
  done: "完了",
  review: (n) => `${digits(n)} 個のファイルを確認`,
  reviewFile: (name) => `${name} を確認`,

  servers: "サーバー",
  serversHelp:
    "ライセンスファイルか、「lmutil lmstat -a」「rlmutil rlmstat -a」の出力から、プールと有効期限を取り込みます。",
  pools: (n) => `インベントリに ${digits(n)} 件のプールがあります。`,
  openServers: "サーバーを開く",
  prices: "単価",
  pricesHelp: "従量課金のサーバーに単価を設定すると、再生でコストが分かります。所有しているシートには不要です。",
  priced: (n) => `${digits(n)} 台のサーバーに単価を設定済みです。`,
  setPrices: "単価を設定",
  price: (pool, server) => `${server} の ${pool}`,
  priceUnit: "1 シート 1 時間あたりの単価です。",
  badPrice: "0 以上の単価を入力してください。",
  findPool: "プールやサーバーを検索",
  cancel: "キャンセル",
  save: "保存",
  policy: "既存のポリシー",
  policyHelp: "オプションファイルをリスト、ルール、予約に変換し、開始してから拒否されるジョブをなくします。",
  rules: (n) => `${digits(n)} 件のルールがあります。`,
  openRules: "ルールを開く",
  history: "履歴",
  historyHelp:
    "ログやジョブの記録を 1 つのワークロードにします。ローテーションされたログはつながり、重複は 1 回だけ数えます。",
  workloads: (n) => `${digits(n)} 件のワークロードをインポート済みです。`,
  replay: "最初の再生",
  replayHelp: "現在のルールで誰が待ち、いくらかかるかを確認します。",
  replayWorkload: (name) => `${name} を再生`,
  hooks: "フック",
  hooksHelp:
    "再生の結果に納得したら、スケジューラーのホストで次を実行してください。インストールする内容が表示されます。LSF では lsf と指定します。",
};

export const messages = { en, ja };
