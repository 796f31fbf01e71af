import { RUN_STATUS } from "../../ui/status";
import type { Diagram, Line, Shape } from "./diagram";

/** With more lines than this, nobody can follow a long one, and routing them all can take many seconds. */
const MOST_ROUTED = 80;

/** In a large diagram only one line reaches each shape. Any other ends close by, at a sign that names it. */
export function untangle({ shapes, lines }: Diagram): Diagram {
  if (lines.length <= MOST_ROUTED) return { shapes, lines };

  const signs: Shape[] = [];
  const shortened = lines.map((line): Line => {
    const arriving = lines.filter(({ to }) => to === line.to);
    const kept = arriving.find(({ tone }) => tone === "plain") ?? arriving[0];
    const target = shapes.find(({ id }) => id === line.to);
    if (line === kept || (target?.kind !== "step" && target?.kind !== "ending")) return line;

    const id = `${line.from} ${line.to}`;
    const name = target.kind === "step" ? target.step.id : RUN_STATUS[target.ending].label;
    signs.push({ id, kind: "sign", label: `→ ${name}` });
    return { ...line, to: id };
  });
  return { shapes: [...shapes, ...signs], lines: shortened };
}
