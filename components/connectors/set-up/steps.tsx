export function Steps({ steps }: { steps: string[] }) {
  return (
    <ol className="wrap-anywhere list-decimal space-y-2 pl-5 marker:text-muted">
      {steps.map((step) => (
        <li key={step}>{step}</li>
      ))}
    </ol>
  );
}
