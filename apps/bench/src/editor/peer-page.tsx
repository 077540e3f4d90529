import { createRoot } from "react-dom/client";
import { type Field, QueryBuilder, type RuleGroupType } from "react-querybuilder";
import "react-querybuilder/dist/query-builder.css";

// As quick as its documentation can make it: it keeps its own state, and has no validation, summary or drag and drop.
function show(fields: Field[], query: RuleGroupType): void {
  const keep = (latest: RuleGroupType): unknown => Object.assign(window, { latest });
  createRoot(document.body.appendChild(document.createElement("div"))).render(
    <QueryBuilder fields={fields} defaultQuery={query} onQueryChange={keep} showCloneButtons />,
  );
}

Object.assign(window, { show });
