import { countOf } from "@usher/engine";
import { common } from "../../../i18n/common.ts";

const digits = (n: number): string => n.toLocaleString("ja");

const en = {
  ...common.en,
  title: "Get started",
  description:
    "Four steps, each useful without the next. Drop what your site already has: Usher says what each file is, and saves nothing until you have seen it.",
  drop: "Drop licence files, lmstat output, options files, logs, sacct output, lsb.acct or CSV",
  steps: "Steps",
  review: (n: number): string => `Review ${countOf(n, "file")}`,
  reviewFile: (name: string): string => `Review ${name}`,

  pricesHelp: "If a server is metered, give its price, and replays will show cost. Seats that you own need none.",
  priced: (n: number): string => `A price is set for ${countOf(n, "server")}.`,
  setPrices: "Set prices",
  price: (pool: string, server: string): string => `${pool} on ${server}`,
  priceUnit: "The price of one seat for one hour.",
  badPrice: "Give a price from 0.",

  watch: {
    title: "Watch a licence server",
    help: "Give its address, or drop a licence file or the output of “lmutil lmstat -a” or “rlmutil rlmstat -a”.",
    done: (n: number): string => `${countOf(n, "pool")} in the inventory.`,
    typeIn: "Type the pools in",
    seeSeats: "See who holds the seats",
  },
  renew: {
    title: "Read the renewal table",
    help: "It says how many seats of each licence you need. Polls take days to tell: for an answer now, drop a debug log, a report log or job records.",
    done: (n: number): string => `${countOf(n, "workload")} imported.`,
    open: "Open the renewal table",
  },
  write: {
    title: "Write a first rule",
    help: "The editor shows who would have waited, before you save. If you have an options file, drop it, and it becomes rules.",
    done: (n: number): string => `${countOf(n, "rule")} saved.`,
    fromTemplate: "Cap each user's seats",
    openRules: "Open Rules",
    replayHelp: "See who would wait, and what it would cost, under the saved rules.",
    replay: (name: string): string => `Replay ${name}`,
  },
  enforce: {
    title: "Enforce it",
    help: "Rules bind jobs once the scheduler asks Usher for their seats. No job has asked yet.",
    done: (n: number): string => `${countOf(n, "request")} decided.`,
    seeDecisions: "See the decisions",
    token: "Make a token of the scheduler role, for the hooks.",
    askForToken: "Ask an admin for a token of the scheduler role, for the hooks.",
    scheduler: "Scheduler",
    hooks: "Run this on the scheduler's host. It prints what to install and where the token goes, and changes nothing.",
    command: "Command",
    leftOut: (first: string[], all: number): string =>
      `The command leaves out ${countOf(all, "pool")}: ${first.join(", ")}${all > first.length ? "…" : "."} Add each that jobs ask for, as 'NAME=VENDOR:FEATURE'.`,
    desktops: "Desktops ask no scheduler. The licence server's options file can hold them to a rule.",
    writeOptions: "Write the options file",
  },
};

const ja: typeof en = {
  ...common.ja,
  title: "はじめに",
  description:
    "手順は 4 つで、途中まででも役に立ちます。サイトにあるファイルをドロップしてください。種類を判別し、内容を確認するまで何も保存しません。",
  drop: "ライセンスファイル、lmstat の出力、オプションファイル、ログ、sacct の出力、lsb.acct、CSV をドロップ",
  steps: "手順",
  review: (n) => `${digits(n)} 個のファイルを確認`,
  reviewFile: (name) => `${name} を確認`,

  pricesHelp: "従量課金のサーバーに単価を設定すると、再生でコストが分かります。所有しているシートには不要です。",
  priced: (n) => `${digits(n)} 台のサーバーに単価を設定済みです。`,
  setPrices: "単価を設定",
  price: (pool, server) => `${server} の ${pool}`,
  priceUnit: "1 シート 1 時間あたりの単価です。",
  badPrice: "0 以上の単価を入力してください。",

  watch: {
    title: "ライセンスサーバーを監視する",
    help: "アドレスを入力するか、ライセンスファイルまたは「lmutil lmstat -a」「rlmutil rlmstat -a」の出力をドロップします。",
    done: (n) => `インベントリに ${digits(n)} 件のプールがあります。`,
    typeIn: "プールを手入力",
    seeSeats: "シートの保持者を見る",
  },
  renew: {
    title: "更新計画表を読む",
    help: "ライセンスごとに必要なシート数が分かります。ポーリングでは数日かかるため、すぐに知りたいときはデバッグログ、レポートログ、ジョブの記録をドロップします。",
    done: (n) => `${digits(n)} 件のワークロードをインポート済みです。`,
    open: "更新計画表を開く",
  },
  write: {
    title: "最初のルールを作成する",
    help: "誰が待つことになるかを、保存する前にエディターで確認できます。オプションファイルをドロップすると、ルールに変換します。",
    done: (n) => `${digits(n)} 件のルールがあります。`,
    fromTemplate: "ユーザーごとに上限を設ける",
    openRules: "ルールを開く",
    replayHelp: "保存済みのルールで誰が待ち、いくらかかるかを確認します。",
    replay: (name) => `${name} を再生`,
  },
  enforce: {
    title: "ルールを適用する",
    help: "スケジューラーが Usher にシートを要求すると、ジョブにルールが適用されます。要求はまだありません。",
    done: (n) => `${digits(n)} 件の要求を判定しました。`,
    seeDecisions: "判定を見る",
    token: "フック用に、スケジューラーのロールのトークンを作成します。",
    askForToken: "フック用に、スケジューラーのロールのトークンを管理者に依頼してください。",
    scheduler: "スケジューラー",
    hooks:
      "スケジューラーのホストで次を実行します。インストールする内容とトークンの置き場所を表示するだけで、何も変更しません。",
    command: "コマンド",
    leftOut: (first, all) =>
      `このコマンドに含まれないプールが ${digits(all)} 件あります：${first.join("、")}${all > first.length ? " など" : ""}。ジョブが要求するものは 'NAME=VENDOR:FEATURE' の形で追加してください。`,
    desktops:
      "デスクトップはスケジューラーを経由しません。ライセンスサーバーのオプションファイルでルールを適用できます。",
    writeOptions: "オプションファイルを作成",
  },
};

export const messages = { en, ja };
