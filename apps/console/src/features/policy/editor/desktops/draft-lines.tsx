import { Link } from "@tanstack/react-router";
import { linesOf } from "@usher/importers/options";
import { Fragment, type ReactElement, useContext, useMemo } from "react";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Callout } from "../../../../ui/callout.tsx";
import { CodeBlock } from "../../../../ui/code-block.tsx";
import { SiteContext, useEditorState } from "../state/editor-context.ts";
import { messages } from "./messages.ts";

const MOST_VENDORS_NAMED = 5;

/** The lines that the draft becomes, or what an options file cannot say. */
export function DraftLines(): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { pools } = useContext(SiteContext);
  const tried = useEditorState(({ review }) => review.tried);
  const files = useMemo(
    () => tried && linesOf(tried.document, { pools, lists: tried.lists }, locale),
    [tried, pools, locale],
  );
  if (!files?.length) return <p className="text-muted">{files ? t.noLines : t.unfinished}</p>;
  return (
    <>
      {files.map(({ vendors, lines, reason }) => {
        const names =
          vendors.slice(0, MOST_VENDORS_NAMED).join(", ") + (vendors.length > MOST_VENDORS_NAMED ? ", …" : "");
        return (
          <Fragment key={vendors[0]}>
            {lines.length > 0 && (
              <div className="flex flex-col gap-1">
                <p className="text-xs text-muted wrap-anywhere">{t.linesFor(names)}</p>
                <CodeBlock label={t.linesFor(names)} text={lines.join("\n")} />
              </div>
            )}
            {reason && (
              <Callout tone="warning" title={lines.length > 0 ? t.inPart : t.jobsAlone(names)}>
                {reason}
              </Callout>
            )}
          </Fragment>
        );
      })}
      <p className="text-xs text-muted">
        {files.some(({ lines }) => lines.length > 0) && t.combined}{" "}
        <Link to="/options" search={{ vendor: files[0]?.vendors[0] }} className="text-accent underline">
          {t.seeFile}
        </Link>
      </p>
    </>
  );
}
