import { common } from "../../../i18n/common.ts";

const en = {
  ...common.en,
  title: "Budgets",
  description: (date: string): string =>
    `This month's spending, running jobs and desktops included. Renews on ${date}.`,
  firstOf: (shown: number, count: number): string =>
    `The ${shown.toLocaleString("en")} most nearly spent of ${count.toLocaleString("en")}.`,
  failed: "The budgets could not be read",
  columns: ["For", "Rule", "Spent", "At this rate"],
  kinds: {
    serverCostThisMonth: "Server's cost",
    projectCostThisMonth: "Project's cost",
    projectSeatHoursThisMonth: "Project's seat-hours",
    userSeatHoursThisMonth: "User's seat-hours",
  },
  nobody: "Nothing spent yet",
  spentOf: (spent: string, amount: string): string => `${spent} of ${amount}`,
  spent: "Used up",
  runsOut: (at: string): string => `Runs out ${at}`,
  within: "Lasts the month",
};

const ja: typeof en = {
  ...common.ja,
  title: "予算",
  description: (date) => `今月の使用量です。実行中のジョブとデスクトップを含みます。${date} にリセットされます。`,
  firstOf: (shown, count) =>
    `${count.toLocaleString("ja")} 件のうち、消化率の高い ${shown.toLocaleString("ja")} 件です。`,
  failed: "予算を読み込めませんでした",
  columns: ["対象", "ルール", "使用量", "このペースの場合"],
  kinds: {
    serverCostThisMonth: "サーバーの費用",
    projectCostThisMonth: "プロジェクトの費用",
    projectSeatHoursThisMonth: "プロジェクトのシート時間",
    userSeatHoursThisMonth: "ユーザーのシート時間",
  },
  nobody: "まだ使用なし",
  spentOf: (spent, amount) => `${spent} / ${amount}`,
  spent: "使い切りました",
  runsOut: (at) => `${at} に使い切ります`,
  within: "月末まで足ります",
};

export const messages = { en, ja };
