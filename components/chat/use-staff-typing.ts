import { useEffect, useState } from "react";
import type { ChatView } from "@/lib/services/chat/view";

/** Nothing is sent when a person stops typing, so it runs out here. */
export function useStaffTyping(view: ChatView): boolean {
  const [lapsed, setLapsed] = useState<ChatView | null>(null);
  useEffect(() => {
    if (view.staff_typing_ms === 0) return;
    const timer = setTimeout(() => setLapsed(view), view.staff_typing_ms);
    return () => clearTimeout(timer);
  }, [view]);
  return view.staff_typing_ms > 0 && lapsed !== view;
}
