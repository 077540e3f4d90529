const en = {
  title: "Rules",
  description: "In running order: smaller priority numbers first, then the reservations.",
  newRule: "New Rule",
  newReservation: "New Reservation",
  loadFailed: "The rules could not be loaded",
  samplesNote: "The samples match only the vendor “sample”, so they never touch a real job. Your own rules can.",

  search: "Search rules",
  any: "Any",
  showDisabled: "Show disabled",
  count: (shown: number, all: number): string =>
    shown === all
      ? `${all.toLocaleString("en")} in all`
      : `${shown.toLocaleString("en")} of ${all.toLocaleString("en")}`,
  noneMatch: "Nothing matches the search and filters",
  clearFilters: "Clear filters",

  list: "Rules and reservations",
  enabled: "Enabled",
  ruleId: "Rule Id",
  priority: "Priority",
  status: "Status",
  action: "Action",
  sentence: "What it does",
  more: "More",
  actions: {
    Cascade: "Cascade",
    RoundRobin: "Round-robin",
    WeightedRoundRobin: "Weighted",
    Prefer: "Prefer",
    SendTo: "Send to",
    KeepOff: "Keep off",
    Deny: "Deny",
    Throttle: "Throttle",
    Wait: "Wait",
    Limit: "Limit",
    Reservation: "Reservation",
  },
  builtIn: "Built-in",
  readOnly: "Read-only",
  sample: "Sample",
  effective: (from: string | undefined, to: string | undefined, zone: string): string =>
    `Effective${from ? ` from ${from}` : ""}${to ? ` until ${to}` : ""} (${zone})`,
  enable: (id: string): string => `Enable ${id}`,
  actionsFor: (id: string): string => `Actions for ${id}`,
  edit: "Edit",
  view: "View",
  duplicate: "Duplicate",
  history: "History",
  delete: "Delete",
  deleted: (id: string): string => `Deleted ${id}`,
  undo: "Undo",
  restored: (id: string): string => `Restored ${id}`,

  firstSteps: {
    title: "First steps",
    description: "Without rules, each job goes to the least used server that has room for it.",
    done: "Done",
    servers: {
      title: "Add your licence servers",
      text: "Paste the output of lmstat or rlmstat, or type the servers in.",
      action: "Open Servers",
    },
    rule: {
      title: "Write a rule",
      text: "Fill the prepaid servers first, and watch a dry run place the seats before you save.",
      action: "Start from a template",
    },
    replay: {
      title: "Replay real jobs",
      text: "See what your rules would have done to last week's jobs, and at what cost.",
      action: "Open the Simulator",
    },
  },
};

const ja: typeof en = {
  title: "ルール",
  description: "実行順に表示しています。優先度の数値が小さいルールが先で、予約は最後です。",
  newRule: "新規ルール",
  newReservation: "新規予約",
  loadFailed: "ルールを読み込めませんでした",
  samplesNote:
    "サンプルはベンダー「sample」にだけ一致し、実際のジョブには影響しません。自分で作ったルールは影響します。",

  search: "ルールを検索",
  any: "すべて",
  showDisabled: "無効なものも表示",
  count: (shown, all) =>
    shown === all
      ? `全 ${all.toLocaleString("ja")} 件`
      : `${all.toLocaleString("ja")} 件中 ${shown.toLocaleString("ja")} 件`,
  noneMatch: "検索条件に一致するものはありません",
  clearFilters: "絞り込みを解除",

  list: "ルールと予約",
  enabled: "有効",
  ruleId: "ルール ID",
  priority: "優先度",
  status: "状態",
  action: "アクション",
  sentence: "内容",
  more: "その他",
  actions: {
    Cascade: "カスケード",
    RoundRobin: "ラウンドロビン",
    WeightedRoundRobin: "重み付け",
    Prefer: "優先",
    SendTo: "送り先指定",
    KeepOff: "除外",
    Deny: "拒否",
    Throttle: "スロットル",
    Wait: "待機",
    Limit: "上限",
    Reservation: "予約",
  },
  builtIn: "組み込み",
  readOnly: "読み取り専用",
  sample: "サンプル",
  effective: (from, to, zone) => `${from ? `${from} から ` : ""}${to ? `${to} まで` : ""}適用（${zone}）`,
  enable: (id) => `${id} を有効にする`,
  actionsFor: (id) => `${id} の操作`,
  edit: "編集",
  view: "表示",
  duplicate: "複製",
  history: "履歴",
  delete: "削除",
  deleted: (id) => `${id} を削除しました`,
  undo: "元に戻す",
  restored: (id) => `${id} を元に戻しました`,

  firstSteps: {
    title: "はじめに",
    description: "ルールがない場合、ジョブは空きのあるサーバーのうち使用数が最も少ないものに割り当てられます。",
    done: "完了",
    servers: {
      title: "ライセンスサーバーを登録する",
      text: "lmstat や rlmstat の出力を貼り付けるか、サーバーを直接入力します。",
      action: "サーバーを開く",
    },
    rule: {
      title: "ルールを作成する",
      text: "前払いのサーバーから先に使うルールを作り、保存する前にドライランで割り当てを確認します。",
      action: "テンプレートから作成",
    },
    replay: {
      title: "実際のジョブで試す",
      text: "先週のジョブにルールを適用していたらどうなったか、費用も含めて確認します。",
      action: "シミュレーターを開く",
    },
  },
};

export const messages = { en, ja };
