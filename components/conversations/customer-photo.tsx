import { withParams } from "../ui/address";

export function CustomerPhoto({ conversation, sequence }: { conversation: string; sequence: number }) {
  const address = withParams("/api/console/conversations/photo", {
    conversation,
    sequence: String(sequence),
  });
  return (
    <a href={address} target="_blank" rel="noreferrer" title="Open at full size" className="rounded-xl">
      {/* biome-ignore lint/performance/noImgElement: the optimiser has no session, and would keep a copy. */}
      <img
        src={address}
        alt="From the customer"
        loading="lazy"
        className="h-36 w-48 rounded-xl border bg-hover object-contain"
      />
    </a>
  );
}
