import type { ReactNode } from "react";

export function ScreenHeader({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="flex min-h-14 shrink-0 flex-wrap items-center gap-x-5 gap-y-2 border-b px-4 py-2.5 md:px-5">
      <h1 className="font-semibold text-[15px]">{title}</h1>
      {children}
    </div>
  );
}
