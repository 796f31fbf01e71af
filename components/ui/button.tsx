import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { classes } from "./classes";

const VARIANTS = {
  primary: "bg-primary text-on-primary shadow-xs hover:bg-primary-hover",
  secondary: "border border-line-strong bg-surface shadow-xs hover:bg-hover",
  destructive: "bg-destructive text-on-primary shadow-xs hover:bg-destructive-hover",
  quiet: "text-muted hover:bg-pressed hover:text-ink",
};

const SIZES = { icon: "size-6", small: "h-8 px-2.5", regular: "h-10 px-3.5 md:h-9" };

type Props = ComponentProps<"button"> & {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** Styles its child, such as a link, instead of making a button. */
  asChild?: boolean;
};

export function Button({ variant = "secondary", size = "regular", asChild, className, ...props }: Props) {
  const style = classes(
    "inline-flex shrink-0 select-none items-center justify-center gap-2 whitespace-nowrap rounded-md font-medium",
    "disabled:pointer-events-none disabled:opacity-60 aria-disabled:opacity-60",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
  return asChild ? (
    <Slot.Root className={style} {...props} />
  ) : (
    <button type="button" className={style} {...props} />
  );
}
