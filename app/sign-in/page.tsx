import { redirect } from "next/navigation";
import { SignInForm } from "@/components/sign-in/sign-in-form";
import { Logo } from "@/components/ui/logo";
import { currentStaff } from "../auth";
import { returnPath } from "./return-path";

export const metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: Promise<{ next?: unknown }> }) {
  const next = returnPath((await searchParams).next);
  if (await currentStaff()) redirect(next);

  return (
    <main className="grid min-h-dvh place-items-center bg-canvas px-5 pt-8 pb-24">
      <div className="w-full max-w-sm">
        <Logo className="mx-auto size-10" />
        <h1 className="mt-5 text-center font-semibold text-xl tracking-tight">Sign in to Countersign</h1>
        <div className="mt-7 rounded-xl border bg-surface p-6 shadow-xs">
          <SignInForm next={next} />
        </div>
        <p className="mt-5 text-balance text-center text-muted text-xs">
          On a new install, open the link that Countersign printed when it started.
        </p>
      </div>
    </main>
  );
}
