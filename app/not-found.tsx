import { NotFound } from "@/components/shell/dead-ends";

export default function NotFoundPage() {
  return (
    <main>
      <NotFound />
    </main>
  );
}
