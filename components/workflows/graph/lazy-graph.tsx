import dynamic from "next/dynamic";
import { LoadingState } from "../../ui/states";

export const LazyGraph = dynamic(async () => (await import("./graph")).Graph, {
  ssr: false,
  loading: () => (
    <div className="h-96 rounded-lg border bg-canvas">
      <LoadingState />
    </div>
  ),
});
