/** Exactly what the customer wrote, as text, and never to be mistaken for words of ours. */
export function CustomerWords({ words: { text, reason } }: { words: { text?: string; reason?: string } }) {
  if (!text && !reason) return <p className="text-muted">The request came without a message.</p>;
  return (
    <blockquote className="wrap-anywhere space-y-1 whitespace-pre-wrap border-line-strong border-l-2 pl-3.5">
      {text && (
        <p dir="auto" className="text-[15px]/6">
          {text}
        </p>
      )}
      {reason && (
        <p className="text-muted">
          Reason given: <bdi>{reason}</bdi>
        </p>
      )}
    </blockquote>
  );
}
