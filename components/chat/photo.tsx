import { useEffect, useState } from "react";
import type { ChatClient } from "./client";
import { useLabels } from "./labels";

/** Fetched with the customer's token, so that a photo has no address that could be passed on. */
export function Photo({ client, sequence }: { client: ChatClient; sequence: number }) {
  const labels = useLabels();
  const [address, setAddress] = useState<string>();

  useEffect(() => {
    const gone = new AbortController();
    function show(photo: Blob) {
      const made = URL.createObjectURL(photo);
      gone.signal.addEventListener("abort", () => URL.revokeObjectURL(made));
      setAddress(made);
    }
    // Without the picture, its description stands.
    client.photo(sequence, gone.signal).then(show, () => {});
    return () => gone.abort();
  }, [client, sequence]);

  // biome-ignore lint/performance/noImgElement: the widget is not a Next.js page.
  return <img className="photo" src={address} alt={labels.yourPhoto} />;
}
