import { Bell, Siren } from "lucide-react";
import type { Urgency } from "@/lib/after-sales/alerts/stages";
import { type Look, Status } from "../ui/status";

const LOOKS: Record<NonNullable<Urgency>, Look> = {
  reminded: { label: "Reminder", tone: "doubt", icon: Bell },
  escalated: { label: "Escalated to admins", tone: "bad", icon: Siren },
};

export function UrgencyBadge({ urgency }: { urgency: Urgency }) {
  return urgency && <Status look={LOOKS[urgency]} />;
}
