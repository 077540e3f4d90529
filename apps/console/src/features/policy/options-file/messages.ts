import { countOf } from "@usher/engine";
import { common } from "../../../i18n/common.ts";

const en = {
  ...common.en,
  title: "Options file",
  description: "The rules marked “Also at the licence server”, written into a vendor's FlexLM or RLM options file.",
  drop: "Drop the current options file here",
  startEmpty: "There is no file yet",
  passwords: "Passwords in an RLM file stay in this browser.",
  needsVendor: "Say whose options file it is.",
  importFirst: "Import the file first",
  import: "Review the import",
  agrees: "The file agrees with the rules.",
  left: "Left out, so they bind jobs alone",
  refused: (users: number, days: number): string =>
    `${countOf(users, "user")} of the last ${days} days would be newly refused`,
  beyond: (limit: number, seats: number): string => `beyond ${limit}, having held ${seats}`,
  noneRefused: (users: number, days: number): string =>
    `Nobody would be newly refused, of the ${countOf(users, "user")} of the last ${days} days.`,
  noRecentUse: (days: number): string =>
    `Usher has seen no use in the last ${days} days, so it cannot say who would be refused.`,
  changes: "Changes",
  current: "Current file",
  written: "New file",
  unchanged: (lines: number): string => `${lines.toLocaleString("en")} unchanged lines`,
  download: "Download the new file",
  reread: {
    flexlm: "Put it in place, and run lmutil lmreread. Usher never tells a server to reread.",
    rlm: "Put it in place, and run rlmutil rlmreread. RLM also rereads it by itself at midnight.",
  },
  untried: "Written from the manuals, and not tried against a licence server: read its log afterwards.",
};

const ja: typeof en = {
  ...common.ja,
  title: "オプションファイル",
  description:
    "「ライセンスサーバーにも適用」のルールを、ベンダーの FlexLM または RLM のオプションファイルに書き出します。",
  drop: "現在のオプションファイルをここにドロップ",
  startEmpty: "ファイルはまだありません",
  passwords: "RLM のファイルにあるパスワードは、このブラウザーの外には送りません。",
  needsVendor: "どのベンダーのオプションファイルかを指定してください。",
  importFirst: "先にファイルをインポートしてください",
  import: "インポートを確認",
  agrees: "ファイルはルールと一致しています。",
  left: "書き出さないため、ジョブにのみ適用されます",
  refused: (users, days) => `過去 ${days} 日間のユーザーのうち ${users.toLocaleString("ja")} 人が新たに拒否されます`,
  beyond: (limit, seats) => `${limit} シートを超える分。これまでの最大は ${seats}`,
  noneRefused: (users, days) =>
    `過去 ${days} 日間のユーザー ${users.toLocaleString("ja")} 人のうち、新たに拒否される人はいません。`,
  noRecentUse: (days) => `過去 ${days} 日間の利用記録がないため、誰が拒否されるかは分かりません。`,
  changes: "変更点",
  current: "現在のファイル",
  written: "新しいファイル",
  unchanged: (lines) => `変更のない ${lines.toLocaleString("ja")} 行`,
  download: "新しいファイルをダウンロード",
  reread: {
    flexlm: "ファイルを置き換えて、lmutil lmreread を実行してください。Usher が再読み込みを指示することはありません。",
    rlm: "ファイルを置き換えて、rlmutil rlmreread を実行してください。RLM は午前 0 時にも自動で再読み込みします。",
  },
  untried: "マニュアルに基づいて書き出しており、ライセンスサーバーでは未検証です。適用後にログを確認してください。",
};

export const messages = { en, ja };
