/** Scrolls a bar of links to its current one. `scrollIntoView` would also move where the Tab key starts. */
export function reveal(item: HTMLElement | null) {
  const bar = item?.closest("nav");
  if (!item || !bar) return;
  bar.scrollLeft += Math.max(0, item.getBoundingClientRect().right - bar.getBoundingClientRect().right);
}
