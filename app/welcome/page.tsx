import type { Metadata } from "next";
import { Welcome } from "@/components/set-up/welcome";
import { Logo } from "@/components/ui/logo";

export const metadata: Metadata = { title: "Welcome" };

/** The same for everyone: the link's token stays in the browser until the page posts it. */
export default function WelcomePage() {
  return (
    <main className="grid min-h-dvh place-items-center bg-canvas px-5 pt-8 pb-16">
      <div className="w-full max-w-sm">
        <Logo className="mx-auto size-10" />
        <h1 className="mt-5 text-center font-semibold text-xl tracking-tight">Welcome to Countersign</h1>
        <Welcome />
      </div>
    </main>
  );
}
