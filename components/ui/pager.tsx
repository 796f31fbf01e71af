import { ChevronRight, ChevronsLeft } from "lucide-react";
import { Button } from "./button";
import { ViewLink } from "./link";
import { useView } from "./use-view";

/** Pages by key: `after` in the address names the last row of the page before. */
export function Pager({ next }: { next: string | null }) {
  const { params, addressWith } = useView();
  if (!next && !params.after) return null;
  return (
    <nav aria-label="Pages" className="flex gap-2 px-4 py-3 md:px-5">
      {params.after && (
        <Button asChild size="small">
          <ViewLink href={addressWith({ after: undefined, id: undefined })}>
            <ChevronsLeft />
            First page
          </ViewLink>
        </Button>
      )}
      {next && (
        <Button asChild size="small" className="ml-auto">
          <ViewLink href={addressWith({ after: next, id: undefined })}>
            Next page
            <ChevronRight />
          </ViewLink>
        </Button>
      )}
    </nav>
  );
}
