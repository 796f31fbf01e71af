import { Check, ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ConversationDetail } from "@/lib/services/conversations/detail";
import { Button } from "../ui/button";
import { useHydrated } from "../ui/use-hydrated";

type Props = { conversation: ConversationDetail; onAssign(to: string | null): void };

/** A menu, because a select would assign it to everyone whom the arrow keys pass. */
export function AssignMenu({ conversation: { assignee, team, you }, onAssign }: Props) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button variant="quiet" size="small" className="-mr-2 ml-auto max-w-full" disabled={!useHydrated()}>
          <span className="truncate">
            {assignee ? `Assigned to ${assignee.id === you ? "you" : assignee.name}` : "Assign"}
          </span>
          <ChevronDown />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        className="z-30 max-h-80 min-w-48 overflow-y-auto rounded-lg border bg-overlay p-1 shadow-lg"
      >
        <DropdownMenu.RadioGroup value={assignee?.id ?? ""} onValueChange={(id) => onAssign(id || null)}>
          {[...team, { id: "", name: "Nobody" }].map(({ id, name }) => (
            <DropdownMenu.RadioItem
              key={id}
              value={id}
              className="flex h-9 cursor-pointer items-center justify-between gap-3 rounded-md px-2 outline-none data-highlighted:bg-pressed md:h-8"
            >
              {name}
              <DropdownMenu.ItemIndicator>
                <Check />
              </DropdownMenu.ItemIndicator>
            </DropdownMenu.RadioItem>
          ))}
        </DropdownMenu.RadioGroup>
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
