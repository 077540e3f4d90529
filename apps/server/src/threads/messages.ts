const en = {
  busy: "Too much of this work is running or waiting. Try again shortly.",
  outOfMemory: (heapMb: number) =>
    `This needs more memory than the server may use. Try a shorter period, or start Usher with NODE_OPTIONS=--max-old-space-size=${heapMb} or more.`,
  cancelled: "This was cancelled before it finished.",
  failed: "This stopped with an error. The server's log has the cause.",
};

const ja: typeof en = {
  busy: "実行中または待機中の処理が多すぎます。しばらくしてからもう一度お試しください。",
  outOfMemory: (heapMb) =>
    `サーバーが使えるメモリの上限を超えました。期間を短くするか、NODE_OPTIONS=--max-old-space-size=${heapMb} 以上を指定して Usher を起動してください。`,
  cancelled: "完了する前にキャンセルされました。",
  failed: "エラーで停止しました。原因はサーバーのログにあります。",
};

export const messages = { en, ja };
