import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Paged } from "./paged.tsx";

interface ItemLinksProps {
  items: readonly { kind: string; id: string }[];
  first?: number;
}

/** Rules and reservations by name, each leading to its editor. */
export function ItemLinks({ items, first = 20 }: ItemLinksProps): ReactElement {
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <Paged items={items} first={first}>
        {(shown) =>
          shown.map(({ kind, id }) => (
            <Link
              key={`${kind} ${id}`}
              className="link min-h-6 content-center wrap-anywhere"
              to={kind === "rule" ? "/rules/edit/$id" : "/reservations/edit/$id"}
              params={{ id }}
            >
              {id}
            </Link>
          ))
        }
      </Paged>
    </div>
  );
}
