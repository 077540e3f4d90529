const en = {
  close: "Close",
  dismiss: "Dismiss",
  notifications: "Notifications",
  cancel: "Cancel",
  loading: "Loading…",
  tryAgain: "Try again",
  copy: "Copy",
  copied: "Copied",
  copyFailed: "The browser did not allow copying. Select the text and copy it yourself.",
  chooseFile: "Choose a file",
  notANumber: "Enter a number.",
  incompleteDateTime: "Enter both the date and the time, or clear the field.",
  remove: (value: string): string => `Remove ${value}`,
  showMore: (count: number): string => `Show ${count.toLocaleString("en")} more`,
  andMore: (count: number): string => `and ${count.toLocaleString("en")} more`,
  seatsInUse: (used: number, total: number): string => `${used} of ${total} seats in use`,
};

const ja: typeof en = {
  close: "閉じる",
  dismiss: "通知を消す",
  notifications: "通知",
  cancel: "キャンセル",
  loading: "読み込み中…",
  tryAgain: "再試行",
  copy: "コピー",
  copied: "コピーしました",
  copyFailed: "ブラウザーがコピーを許可しませんでした。テキストを選択してコピーしてください。",
  chooseFile: "ファイルを選択",
  notANumber: "数値を入力してください。",
  incompleteDateTime: "日付と時刻の両方を入力するか、空欄にしてください。",
  remove: (value) => `${value} を削除`,
  showMore: (count) => `さらに ${count.toLocaleString("ja")} 件を表示`,
  andMore: (count) => `ほか ${count.toLocaleString("ja")} 件`,
  seatsInUse: (used, total) => `${total} シート中 ${used} シートを使用中`,
};

export const messages = { en, ja };
