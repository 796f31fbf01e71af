import { ChevronRight } from "lucide-react";
import { Fragment } from "react";
import { Link } from "./link";

type Props = { trail: { label: string; href: string }[]; here: string };

export function Breadcrumb({ trail, here }: Props) {
  return (
    <nav aria-label="Breadcrumb" className="flex h-11 items-center gap-1.5 border-b px-4 md:h-14 md:px-5">
      {trail.map(({ label, href }) => (
        <Fragment key={href}>
          <Link href={href} className="shrink-0 rounded-xs font-medium text-muted hover:text-ink">
            {label}
          </Link>
          <ChevronRight className="size-3.5 text-muted" />
        </Fragment>
      ))}
      <span className="truncate font-medium">{here}</span>
    </nav>
  );
}
