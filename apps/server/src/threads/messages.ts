const en = {
  busy: "Too much of this work is running or waiting. Try again shortly.",
  outOfMemory: "This needs more memory than one job may use.",
  cancelled: "This was cancelled before it finished.",
};

const ja: typeof en = {
  busy: "実行中または待機中の処理が多すぎます。しばらくしてからもう一度お試しください。",
  outOfMemory: "必要なメモリが、1 回の処理の上限を超えました。",
  cancelled: "完了する前にキャンセルされました。",
};

export const messages = { en, ja };
