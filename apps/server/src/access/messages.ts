import type { Caller } from "../http/caller.ts";

const en = {
  unauthenticated: "Sign in, or send a valid token as Authorization: Bearer <token>.",
  signedOut: "You are signed out. Sign in again.",
  forbidden: (role: Caller["role"], needed: Caller["role"]): string =>
    `This needs the ${needed} role, and yours is ${role}.`,
  crossSite: "The request came from another site's page, so it was refused.",
  invalidLink:
    "This sign-in link has been used or has expired. Ask an admin for a new one, or run usher link on the server.",
  tooManyAttempts: (seconds: number): string => `Too many failed sign-ins. Try again in ${seconds} s.`,
  invalidName: "A name cannot contain a colon or a control character.",
  UnknownUser: "There is no such user.",
  UnknownToken: "There is no such token.",
  NameTaken: "That name is already in use, in this or another letter case.",
  LastAdmin: "This is the only admin. Make someone else an admin first.",
  ManagedByProvider: "This person signs in through the identity provider, and their groups there set their role.",
};

const JA_ROLES: Record<Caller["role"], string> = {
  anyone: "なし",
  viewer: "閲覧者",
  editor: "編集者",
  admin: "管理者",
  scheduler: "スケジューラー",
};

const ja: typeof en = {
  unauthenticated: "サインインするか、有効なトークンを Authorization: Bearer <token> で送信してください。",
  signedOut: "サインアウトされています。もう一度サインインしてください。",
  forbidden: (role, needed) => `この操作には${JA_ROLES[needed]}のロールが必要です（現在のロール: ${JA_ROLES[role]}）。`,
  crossSite: "別のサイトのページから送信されたリクエストのため、拒否しました。",
  invalidLink:
    "このサインインリンクは使用済みか、有効期限が切れています。管理者に再発行を依頼するか、サーバーで usher link を実行してください。",
  tooManyAttempts: (seconds) => `サインインの失敗が続いています。${seconds} 秒後にもう一度お試しください。`,
  invalidName: "名前にコロンや制御文字は使えません。",
  UnknownUser: "該当するユーザーはいません。",
  UnknownToken: "該当するトークンはありません。",
  NameTaken: "その名前はすでに使われています（大文字と小文字は区別されません）。",
  LastAdmin: "管理者がいなくなってしまいます。先に別のユーザーを管理者にしてください。",
  ManagedByProvider: "このユーザーは ID プロバイダーでサインインし、ロールはそちらのグループで決まります。",
};

export const messages = { en, ja };
