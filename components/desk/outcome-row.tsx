import { useEffect, useRef } from "react";
import type { OutcomeRow as Row } from "@/lib/services/desk/outcomes";
import { Amount } from "../ui/amount";
import { Badge } from "../ui/badge";
import { classes } from "../ui/classes";
import { ViewLink } from "../ui/link";
import { RUN_STATUS, Status } from "../ui/status";
import { Ago } from "../ui/time";

type Props = { row: Row; href: string; open: boolean; hasLeft: boolean };

export function OutcomeRow({ row, href, open, hasLeft }: Props) {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (open) item.current?.scrollIntoView({ block: "nearest" });
  }, [open]);

  const standing = row.needsPerson ? (
    <Status look={RUN_STATUS.NEEDS_HUMAN} />
  ) : (
    <Badge>Being looked up</Badge>
  );
  return (
    <li ref={item} className="border-b">
      <ViewLink
        href={href}
        aria-current={open || undefined}
        className={classes(
          "block px-4 py-3 -outline-offset-2 hover:bg-hover md:px-5",
          open && "lg:bg-accent-soft lg:shadow-[inset_2px_0_var(--color-primary)] lg:hover:bg-accent-soft",
          hasLeft && "text-muted",
        )}
      >
        <span className="flex items-baseline justify-between gap-3 font-medium">
          <span className="truncate">{row.customerName ?? row.customerId ?? "No customer"}</span>
          {row.money ? (
            <Amount money={row.money} />
          ) : (
            <span className="font-normal text-muted">No money</span>
          )}
        </span>
        <span className="mt-1 flex h-5.5 items-center gap-2 text-muted text-xs">
          <span className="truncate">
            {row.order && `${row.order} · `}
            <Ago at={row.createdAt} />
          </span>
          <span className="ml-auto flex shrink-0">{hasLeft ? "No longer unknown" : standing}</span>
        </span>
      </ViewLink>
    </li>
  );
}
