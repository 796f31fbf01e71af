"use client";

import { Crashed } from "@/components/shell/dead-ends";

export default function ErrorPage({ retry }: { retry(): void }) {
  return (
    <main>
      <Crashed retry={retry} />
    </main>
  );
}
