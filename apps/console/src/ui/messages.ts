import { common } from "../i18n/common.ts";

const en = {
  ...common.en,
  close: "Close",
  dismiss: "Dismiss",
  notifications: "Notifications",
  cancel: "Cancel",
  undone: (what: string): string => `Undone: ${what}`,
  correctFields: "Correct the marked fields.",
  loading: "Loading…",
  notLoaded: "A part of the console could not be fetched. Check your connection, then reload the page.",
  copy: "Copy",
  copied: "Copied",
  copyFailed: "The browser did not allow copying. Select the text and copy it yourself.",
  chooseFile: "Choose a file",
  chooseFiles: "Choose files",
  notANumber: "Enter a number.",
  incompleteDateTime: "Enter both the date and the time, or clear the field.",
  remove: (value: string): string => `Remove ${value}`,
  showMore: (count: number): string => `Show ${count.toLocaleString("en")} more`,
  seatsInUse: (used: number, total: number): string => `${used} of ${total} seats in use`,
  cancelRun: "Cancel run",
};

const ja: typeof en = {
  ...common.ja,
  close: "閉じる",
  dismiss: "通知を消す",
  notifications: "通知",
  cancel: "キャンセル",
  undone: (what) => `元に戻しました: ${what}`,
  correctFields: "印の付いた項目を修正してください。",
  loading: "読み込み中…",
  notLoaded: "コンソールの一部を取得できませんでした。接続を確認して、ページを再読み込みしてください。",
  copy: "コピー",
  copied: "コピーしました",
  copyFailed: "ブラウザーがコピーを許可しませんでした。テキストを選択してコピーしてください。",
  chooseFile: "ファイルを選択",
  chooseFiles: "ファイルを選択",
  notANumber: "数値を入力してください。",
  incompleteDateTime: "日付と時刻の両方を入力するか、空欄にしてください。",
  remove: (value) => `${value} を削除`,
  showMore: (count) => `さらに ${count.toLocaleString("ja")} 件を表示`,
  seatsInUse: (used, total) => `${total} シート中 ${used} シートを使用中`,
  cancelRun: "実行を中止",
};

export const messages = { en, ja };
