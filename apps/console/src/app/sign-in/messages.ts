import { common } from "../../i18n/common.ts";

const en = {
  ...common.en,
  title: "Sign in to Usher",
  tagline: "Rules that give batch jobs their licence seats.",
  pasteLink: "Paste your sign-in link here.",
  signIn: "Sign in",
  singleSignOn: "Sign in with single sign-on",
  providerFailures: {
    NoRole: "None of your groups has a role in Usher. Ask an admin to give one to your group.",
    ProviderFailed: "Single sign-on failed. Try again; if it keeps failing, the server's log says why.",
    TooManyAttempts: "There have been too many attempts to sign in. Wait a little and try again.",
  },
  signingIn: "Signing in…",
  whereToGetLink: "No link? Ask an admin for one, or run this on the server:",
  expired: "Your session has expired",
  workIsKept:
    "It ran out, or an admin removed your account. Your work on this page is kept: sign in again, here or in another tab, and carry on.",
  alreadySignedIn: (name: string): string =>
    `You are signed in as ${name}. A link works once, so if this one is for someone else, send it to them unused.`,
  stayAs: (name: string): string => `Stay signed in as ${name}`,
  useLink: "Sign in with this link instead",
};

const ja: typeof en = {
  ...common.ja,
  title: "Usher にサインイン",
  tagline: "バッチジョブにライセンスシートを割り当てるルールを管理します。",
  pasteLink: "サインインリンクを貼り付けてください。",
  signIn: "サインイン",
  singleSignOn: "シングルサインオンでサインイン",
  providerFailures: {
    NoRole: "所属するグループに Usher のロールがありません。管理者にロールの割り当てを依頼してください。",
    ProviderFailed:
      "シングルサインオンに失敗しました。もう一度お試しください。繰り返し失敗する場合は、サーバーのログで原因を確認できます。",
    TooManyAttempts: "サインインの試行回数が多すぎます。しばらく待ってから、もう一度お試しください。",
  },
  signingIn: "サインインしています…",
  whereToGetLink: "リンクがない場合は、管理者に依頼するか、サーバー上で次のコマンドを実行してください:",
  expired: "セッションの有効期限が切れました",
  workIsKept:
    "期限が切れたか、管理者がアカウントを削除しました。このページの編集内容は保持されています。ここか別のタブでもう一度サインインすると、作業を続けられます。",
  alreadySignedIn: (name) =>
    `${name} としてサインインしています。リンクは 1 回しか使えません。ほかの人宛ての場合は、使わずに本人へ送ってください。`,
  stayAs: (name) => `${name} のまま続ける`,
  useLink: "このリンクでサインインし直す",
};

export const messages = { en, ja };
