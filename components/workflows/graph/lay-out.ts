import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Diagram, Line, Shape } from "./diagram";
import { untangle } from "./untangle";

const SIZES: Record<Shape["kind"], { width: number; height: number }> = {
  entry: { width: 96, height: 26 },
  sign: { width: 128, height: 26 },
  step: { width: 188, height: 60 },
  join: { width: 112, height: 26 },
  ending: { width: 104, height: 28 },
};

const LABEL = { characterWidth: 6.4, padding: 10, height: 18 };
const MARGIN = 24;

/** Heavier lines are kept shorter, so the happy path stays together. */
const WEIGHTS = { plain: 8, bounded: 2, quiet: 1 };

export type Box = Point & { width: number; height: number };
export type Route = Line & { path: string; labelBox: Box };
export type Drawing = { width: number; height: number; shapes: (Shape & { box: Box })[]; routes: Route[] };

/** Places a diagram from top to bottom, with room for each label and a route for each line around the shapes. */
export function layOut(diagram: Diagram): Drawing {
  const { shapes, lines } = untangle(diagram);
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ nodesep: 20, edgesep: 12, ranksep: 26, marginx: MARGIN, marginy: MARGIN });
  for (const { id, kind } of shapes) graph.setNode(id, { ...SIZES[kind] });
  for (const { from, to, label, tone } of lines) {
    const size = label
      ? { width: label.length * LABEL.characterWidth + LABEL.padding, height: LABEL.height }
      : {};
    graph.setEdge(from, to, { ...size, labelpos: "c", weight: WEIGHTS[tone] });
  }
  layout(graph);

  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    shapes: shapes.map((shape) => ({ ...shape, box: boxAround(graph.node(shape.id)) })),
    routes: lines.map((line) => {
      const edge = graph.edge(line.from, line.to);
      if (line.from === line.to)
        return { ...line, ...loopBeside(boxAround(graph.node(line.from)), boxAround(edge)) };
      return { ...line, path: curveThrough(edge.points ?? []), labelBox: boxAround(edge) };
    }),
  };
}

function boxAround({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** The layout leaves room beside a step that leads back to itself, but gives no usable route. */
function loopBeside(step: Box, label: Box) {
  const x = step.x + step.width;
  const y = step.y + step.height / 2;
  const path = `M${x},${y + 12} C${x + 30},${y + 18} ${x + 30},${y - 18} ${x},${y - 12}`;
  return { path, labelBox: { ...label, x: x + 24, y: y - label.height / 2 } };
}

/** An SVG path that rounds each corner, from halfway along one leg to halfway along the next. */
function curveThrough(points: Point[]): string {
  const commands = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x},${y}`;
    if (!next) return `L${x},${y}`;
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return commands.join(" ");
}
