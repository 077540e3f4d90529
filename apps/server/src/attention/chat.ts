import { escapeControls } from "@usher/engine";

/** What starts a mention, a link, an emoji or emphasis in Slack or Mattermost. An underscore within a word is plain. */
const MARKUP = /[@#$*~`[\]\\|]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/|[\w+-]+:)/gi;
const TO_FULL_WIDTH = 0xfee0;

/** A Teams workflow's address, or that of the older Microsoft 365 connector, in any of Microsoft's clouds. */
const TEAMS_PATH = /\/workflows\/.+\/triggers\/manual\/|^\/webhookb2\//;

function oneLine(text: string): string {
  return escapeControls(text.replace(/\s+/g, " "));
}

/** Slack has no escape for markup and Mattermost no way to turn it off, so each sign becomes its full-width twin. */
export function asChatText(text: string): string {
  return oneLine(text)
    .replace(MARKUP, (sign) => String.fromCharCode(sign.charCodeAt(0) + TO_FULL_WIDTH))
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

export function isTeamsAddress(address: string): boolean {
  return TEAMS_PATH.test(new URL(address).pathname);
}

/** Teams workflows post Adaptive Cards only. A `TextRun`, unlike a `TextBlock`, reads no Markdown. */
export function asTeamsMessage(text: string, link?: { title: string; url: string }): object {
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.2",
    body: [{ type: "RichTextBlock", inlines: [{ type: "TextRun", text: oneLine(text) }] }],
    actions: link && [{ type: "Action.OpenUrl", ...link }],
  };
  const card = { contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content };
  return { type: "message", attachments: [card] };
}
