"use client";

import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps } from "react";
import { createPortal } from "react-dom";
import { classes } from "./classes";

type Props = Omit<ComponentProps<typeof NextLink>, "href"> & { href: string };

/** The screen stays until the next is ready. If that is slow, this creeps along the top of the window. */
export function Progress() {
  const bar = <div className="fixed inset-x-0 top-0 z-50 h-0.5 origin-left animate-progress bg-primary" />;
  return createPortal(bar, document.body);
}

function LinkProgress() {
  return useLinkStatus().pending ? <Progress /> : null;
}

/** To another screen. Nothing is fetched ahead, because it would be out of date by the time of the click. */
export function Link({ children, ...props }: Props) {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <LinkProgress />
    </NextLink>
  );
}

export function TextLink({ className, ...props }: Props) {
  const style =
    "rounded-xs text-accent underline decoration-accent/30 underline-offset-2 hover:decoration-accent";
  return <Link className={classes(style, className)} {...props} />;
}

/** To another view of this screen, which changes only the address. */
export function goToView(href: string): void {
  window.history.pushState(null, "", href);
  window.scrollTo(0, 0);
}

export function ViewLink(props: Props) {
  function show(event: { preventDefault(): void }) {
    event.preventDefault();
    goToView(props.href);
  }
  return <NextLink prefetch={false} onNavigate={show} {...props} />;
}
