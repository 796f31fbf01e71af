/** Says that a list is keeping new rows from under the pointer. It takes no room, so it moves nothing either. */
export function HeldBack({ count }: { count: number }) {
  if (count === 0) return null;
  return (
    <div className="pointer-events-none sticky top-0 z-10 flex h-0 items-start justify-center">
      <p className="mt-1.5 rounded-full bg-primary px-2.5 py-1 font-medium text-on-primary text-xs shadow-md">
        {count} new · shown when the pointer leaves the list
      </p>
    </div>
  );
}
