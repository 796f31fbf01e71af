import { useId } from "react";
import { classes } from "../../ui/classes";
import type { Drawing } from "./lay-out";

const TONES = {
  plain: { line: "text-muted", label: "fill-ink" },
  quiet: { line: "text-muted/55", label: "fill-muted" },
  bounded: { line: "text-accent", label: "fill-accent" },
};

/** Every line of a drawing, and over them their labels. */
export function Routes({ drawing: { width, height, routes } }: { drawing: Drawing }) {
  const id = useId();
  return (
    <svg
      aria-hidden="true"
      width={width}
      height={height}
      className="pointer-events-none absolute overflow-visible"
    >
      {Object.entries(TONES).map(([tone, { line }]) => (
        <marker
          key={tone}
          id={id + tone}
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="5"
          markerHeight="5"
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8 Z" className={classes("fill-current", line)} />
        </marker>
      ))}
      {routes.map(({ from, to, path, tone }) => (
        <path
          key={from + to}
          d={path}
          markerEnd={`url(#${id}${tone})`}
          strokeWidth={tone === "quiet" ? 1.2 : 1.5}
          strokeDasharray={tone === "quiet" ? "4 4" : undefined}
          className={classes("fill-none stroke-current", TONES[tone].line)}
        />
      ))}
      {routes
        .filter(({ label }) => label)
        .map(({ from, to, label, labelBox: box, tone }) => (
          <g key={from + to}>
            <rect {...box} rx="4" className="fill-canvas" />
            <text
              x={box.x + box.width / 2}
              y={box.y + box.height / 2}
              textAnchor="middle"
              dominantBaseline="central"
              className={classes("text-xs", TONES[tone].label)}
            >
              {label}
            </text>
          </g>
        ))}
    </svg>
  );
}
