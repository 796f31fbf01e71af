import { useQuery } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import { countsQuery } from "../live/queries";
import { checklistQuery } from "../set-up/queries";
import { Badge } from "../ui/badge";
import { classes } from "../ui/classes";
import { Link } from "../ui/link";
import { reveal } from "../ui/reveal";
import { type Screen, SET_UP } from "./screens";

export function Navigation({ screens, settingUp }: { screens: Screen[]; settingUp: boolean }) {
  const pathname = usePathname();
  const { data: counts } = useQuery(countsQuery);
  const { data: checklist } = useQuery({
    ...checklistQuery,
    enabled: ({ state }) => settingUp && !state.data?.finished,
  });
  const progress = checklist?.finished === false ? checklist.progress : null;
  const shown = screens.filter((screen) => screen !== SET_UP || progress || pathname === SET_UP.path);

  return (
    <nav aria-label="Screens" className="min-w-0 flex-1 overflow-auto [scrollbar-width:none]">
      <ul className="flex gap-0.5 md:flex-col">
        {shown.map(({ path, label, icon: Icon, waiting }) => {
          const current = pathname.startsWith(path);
          const count = (waiting && counts?.[waiting.count]) ?? 0;
          return (
            <li
              key={path}
              ref={current ? reveal : undefined}
              className={classes(
                "relative flex h-9 shrink-0 items-center gap-1 rounded-md px-2 font-medium md:h-8 md:gap-2",
                current ? "bg-pressed max-md:gap-2" : "text-muted hover:bg-hover hover:text-ink",
              )}
            >
              <Link
                href={path}
                aria-current={current ? "page" : undefined}
                className="flex flex-1 items-center gap-2.5 self-stretch max-md:min-w-6 max-md:justify-center rounded-md -outline-offset-2"
              >
                {/* A phone's bar has room for one name. */}
                <Icon className={classes(current && "max-md:hidden")} />
                <span className={classes(!current && "max-md:sr-only")}>{label}</span>
              </Link>
              {path === SET_UP.path && progress && (
                <Badge tone="accent">
                  <span aria-hidden>
                    {progress.done}/{progress.of}
                  </span>
                  <span className="sr-only">
                    {progress.done} of {progress.of} steps done
                  </span>
                </Badge>
              )}
              {waiting && counts && count > 0 && (
                <Link
                  href={waiting.href?.(counts) ?? path}
                  title={`${count} ${waiting.label}`}
                  aria-label={`${count} ${waiting.label}`}
                  className="flex h-6 items-center rounded-md"
                >
                  <Badge tone={waiting.tone} className="min-w-6 justify-center">
                    {count}
                  </Badge>
                </Link>
              )}
            </li>
          );
        })}
      </ul>
    </nav>
  );
}
