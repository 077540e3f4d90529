const en = {
  notFound: (id: string): string => `There is no proposal ${id}.`,
  rewritten: "The proposal has changed since it was read. Read it again.",
  applied: "The proposal has been applied already.",
  closed: "The proposal has been closed. Open a new one.",
  ownProposal: "You wrote or edited this proposal, so someone else must approve it.",
  changedFirst: (id: string, title: string, document: string): string =>
    `Proposal ${id}, “${title}”, is scheduled before it, and changes ${document} too.`,
  timeApproved: "The proposal was approved and scheduled. Only someone who has approved it can change the time.",
  pastInstant: "That time has passed. Choose a later one, or leave it out to apply the proposal now.",
  tooManyComments: (most: number): string => `A proposal can have at most ${most.toLocaleString("en")} comments.`,
};

const ja: typeof en = {
  notFound: (id) => `提案 ${id} はありません。`,
  rewritten: "この提案は読み取り後に変更されています。もう一度確認してください。",
  applied: "この提案はすでに適用されています。",
  closed: "この提案は取り下げられています。新しい提案を作成してください。",
  ownProposal: "この提案の作成者と編集者は承認できません。他の人に承認を依頼してください。",
  changedFirst: (id, title, document) => `先に適用される提案 ${id}「${title}」も ${document} を変更します。`,
  timeApproved: "この提案は承認済みで、適用日時が決まっています。日時を変更できるのは、承認した人だけです。",
  pastInstant: "その時刻は過ぎています。後の時刻を指定するか、省略して今すぐ適用してください。",
  tooManyComments: (most) => `コメントは 1 つの提案につき ${most.toLocaleString("ja")} 件までです。`,
};

export const messages = { en, ja };
