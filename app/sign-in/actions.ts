"use server";

import { redirect } from "next/navigation";
import { AuthError, CredentialsSignin } from "next-auth";
import { signIn } from "../auth";
import { returnPath } from "./return-path";

export type SignInAttempt = { email: string; problem: string } | null;

export async function enter(_previous: SignInAttempt, form: FormData): Promise<SignInAttempt> {
  const email = String(form.get("email") ?? "");
  const password = String(form.get("password") ?? "");
  const next = returnPath(form.get("next"));
  try {
    await signIn("credentials", { email, password, redirect: false, redirectTo: next });
  } catch (error) {
    if (error instanceof CredentialsSignin) return { email, problem: "The email or the password is wrong." };
    if (error instanceof AuthError)
      return { email, problem: "Signing in failed on our side. Try again shortly." };
    throw error;
  }
  redirect(next);
}
