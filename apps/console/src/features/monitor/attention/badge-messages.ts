// Apart from the page's, since the badge is in every first load.
const en = { title: "Needs attention" };
const ja: typeof en = { title: "要対応" };

export const badgeMessages = { en, ja };
