import { goodsArrived } from "@/app/(console)/actions";
import { useAction } from "../live/use-action";
import { Button } from "../ui/button";
import { Problem } from "../ui/field";
import { useHydrated } from "../ui/use-hydrated";

export function GoodsArrived({ runId }: { runId: string }) {
  const { send, busy, problem } = useAction(goodsArrived);
  const hydrated = useHydrated();
  return (
    <div className="mt-2">
      <Button variant="primary" disabled={busy || !hydrated} onClick={() => send({ runId })}>
        The goods have arrived
      </Button>
      <Problem className="mt-2">{problem}</Problem>
    </div>
  );
}
