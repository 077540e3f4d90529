import type { Translated } from "../live/poll.ts";

/** In both languages, since a poll's failure is stored before anyone's language is known. */
export function noCounts(reason: string): Translated {
  return {
    en: `The licence server gives no counts for this feature: ${reason}`,
    ja: `ライセンスサーバーからこのフィーチャーのシート数を取得できません: ${reason}`,
  };
}
