"use client";

import { useState } from "react";
import type { WidgetView } from "@/lib/services/chat/edit-widget";
import { SettingsHeader } from "../settings-header";
import { Install } from "./install";
import { Preview } from "./preview";
import { WidgetForm } from "./widget-form";

export function WidgetScreen({ view }: { view: WidgetView }) {
  const [draft, setDraft] = useState(view.settings);
  const [saved, setSaved] = useState(view.settings);
  return (
    <>
      <SettingsHeader path="/settings/widget" />
      <div className="grid max-w-5xl gap-10 px-4 py-6 md:px-5 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="min-w-0 space-y-10">
          <WidgetForm
            draft={draft}
            saved={saved}
            offersTickets={view.offersTickets}
            onChange={setDraft}
            onSaved={setSaved}
          />
          <Install view={view} hasSites={saved.allowed_origins.length > 0} />
        </div>
        <Preview shop={view.shop} settings={draft} />
      </div>
    </>
  );
}
