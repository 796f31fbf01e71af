import type { Viewport } from "@xyflow/react";
import type { Drawing } from "./lay-out";

type Frame = { width: number; height: number };

/** Below `legible`, it is better to see part of a graph and read it. */
export const ZOOM = { least: 0.02, legible: 0.7, most: 1.5 };

function firstZoom(drawing: Drawing, frame: Frame): number {
  return Math.min(1, Math.max(ZOOM.legible, frame.width / drawing.width));
}

/** A frame this tall lets the page's own scrolling show the whole graph. */
export function naturalHeight(drawing: Drawing, frame: Frame): number {
  return Math.ceil(drawing.height * firstZoom(drawing, frame));
}

/** The graph's whole width if that is legible, and otherwise what lies under its start. */
export function firstView(drawing: Drawing, frame: Frame): Viewport {
  const zoom = firstZoom(drawing, frame);
  const spare = frame.width - drawing.width * zoom;
  const start = drawing.shapes[0]?.box ?? { x: 0, width: 0 };
  const onStart = frame.width / 2 - (start.x + start.width / 2) * zoom;
  return { x: spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, onStart)), y: 0, zoom };
}

export function wholeView(drawing: Drawing, frame: Frame): Viewport {
  const fitting = Math.min(1, frame.width / drawing.width, frame.height / drawing.height);
  const zoom = Math.max(ZOOM.least, fitting);
  return { x: (frame.width - drawing.width * zoom) / 2, y: (frame.height - drawing.height * zoom) / 2, zoom };
}

/** About the middle of the top edge, where the buttons are and the reader is looking. */
export function zoomedBy(factor: number, view: Viewport, frame: Frame): Viewport {
  const zoom = Math.min(ZOOM.most, Math.max(ZOOM.least, view.zoom * factor));
  const ratio = zoom / view.zoom;
  return { x: frame.width / 2 - (frame.width / 2 - view.x) * ratio, y: view.y * ratio, zoom };
}
