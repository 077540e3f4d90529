const en = {
  title: "Sign in to Usher",
  tagline: "Rules that give batch jobs their licence seats.",
  link: "Sign-in link",
  pasteLink: "Paste your sign-in link here.",
  signIn: "Sign in",
  signingIn: "Signing in…",
  whereToGetLink: "No link? Ask an admin for one, or run this on the server:",
  expired: "Your session has expired",
  workIsKept: "Your work on this page is kept. Sign in again, here or in another tab, and carry on.",
};

const ja: typeof en = {
  title: "Usher にサインイン",
  tagline: "バッチジョブにライセンスシートを割り当てるルールを管理します。",
  link: "サインインリンク",
  pasteLink: "サインインリンクを貼り付けてください。",
  signIn: "サインイン",
  signingIn: "サインインしています…",
  whereToGetLink: "リンクがない場合は、管理者に依頼するか、サーバー上で次のコマンドを実行してください:",
  expired: "セッションの有効期限が切れました",
  workIsKept: "このページの編集内容は保持されています。ここか別のタブでもう一度サインインすると、作業を続けられます。",
};

export const messages = { en, ja };
