import { html } from "hono/html";

const PALETTES = {
  moss: { ground: "#e3e8dc", body: "#6f8a68", detail: "#2f4a3c" },
  clay: { ground: "#f3e3d6", body: "#c9754d", detail: "#6e3a25" },
  brass: { ground: "#f4ebd3", body: "#d9a94e", detail: "#5c4620" },
  slate: { ground: "#e0e7ea", body: "#7795a3", detail: "#2d4350" },
};

/** On a grid of 100 by 100: a filled silhouette, and the lines drawn over it. */
type Drawing = [palette: keyof typeof PALETTES, silhouette: string, lines: string];

const PARCEL: Drawing = [
  "brass",
  "M24 36l26-12 26 12v30L50 78 24 66z",
  "M24 36l26 12 26-12M50 48v30M37 30l26 12v9",
];

const DRAWINGS = new Map<string, Drawing>([
  ["tent", ["moss", "M50 26 84 74H16z", "M46 20l4 6 4-6M50 26v22L38 74m12-26 12 26M10 74h80"]],
  [
    "kettle",
    [
      "clay",
      "M28 74c-2-20 8-30 22-30 9 0 15 4 19 11l9-9 5 3-11 19v6z",
      "M35 49c-5-32 35-32 30 0M46 39h8M28 67h44",
    ],
  ],
  [
    "blanket",
    [
      "slate",
      "M30 34h48v36H30a9 9 0 0 1 0-18 9 9 0 0 1 0-18z",
      "M30 52h48M60 34v36m7-36v36M78 40h5m-5 6h5m-5 12h5m-5 6h5",
    ],
  ],
  [
    "mug",
    [
      "brass",
      "M28 38h38v30q0 8-8 8H36q-8 0-8-8z",
      "M66 46h5c11 0 11 19 0 19h-5M26 38h42M41 30q-4-4 0-9m12 9q-4-4 0-9",
    ],
  ],
  [
    "lantern",
    [
      "brass",
      "M41 32h18l6 20-5 18h6v9H34v-9h6l-5-18z",
      "M39 32h22M40 70h20M40 32c-4-19 24-19 20 0M50 47c-9 11-3 15 0 15s9-4 0-15",
    ],
  ],
  [
    "pack",
    [
      "moss",
      "M30 40q0-12 12-12h16q12 0 12 12v38H30z",
      "M44 28c0-10 12-10 12 0M30 46h40M41 42v9m18-9v9M39 60h22v11H39zM25 56v16m50-16v16",
    ],
  ],
  [
    "skillet",
    [
      "slate",
      "M20 58a23 23 0 1 0 46 0 23 23 0 1 0-46 0",
      "M27 58a16 16 0 1 0 32 0 16 16 0 1 0-32 0M57 40l18-18q6 0 5 6L62 45",
    ],
  ],
  [
    "chair",
    [
      "clay",
      "M32 24h36v18H32zM28 52h44l-4 9H32z",
      "M32 21v31m36-31v31M33 61l34 19m0-19L33 80M24 47h8m36 0h8",
    ],
  ],
  [
    "bottle",
    [
      "slate",
      "M44 30h12v5q7 3 7 10v31q0 5-5 5H42q-5 0-5-5V45q0-7 7-10z",
      "M43 24h14v6H43zM46 24c0-8 8-8 8 0M37 71h26M44 48v14",
    ],
  ],
  [
    "oven",
    ["clay", "M24 46q26-16 52 0v18q0 10-10 10H34q-10 0-10-10z", "M22 47h56M50 38v-6m-6 0h12M24 54h-7m59 0h7"],
  ],
  ["candle", ["brass", "M37 46h26v30H37zM50 20c-11 13-4 18 0 18s11-5 0-18z", "M50 46V34M28 77h44M43 46v11"]],
  [
    "hammock",
    ["moss", "M22 44q28 20 56 0-28 48-56 0z", "M14 26v52m72-52v52M14 34l8 10m64-10-8 10M27 50q23 20 46 0"],
  ],
  [
    "fire-pit",
    [
      "clay",
      "M20 56h60q-6 15-30 15T20 56zM50 20c2 12 14 14 12 24q-2 7-12 7t-12-8q0-6 5-10l3 5q4-8 4-18z",
      "M17 56h66M35 69l-5 11m35-11 5 11",
    ],
  ],
  [
    "planter",
    [
      "clay",
      "M32 50h36v8h-3l-4 22H39l-4-22h-3z",
      "M35 58h30M50 50V36q0-14 15-15 0 14-15 17m0 5Q35 42 35 29q13 0 15 12",
    ],
  ],
  [
    "can",
    [
      "slate",
      "M32 42h30v16l16-20 5 4-21 27v7H32z",
      "M32 48c-20-2-18 22 0 20M37 42c0-16 20-16 20 0M75 33l12 10",
    ],
  ],
  [
    "lamp",
    [
      "brass",
      "M38 22h24l10 28H28zM50 58c12 4 12 16 7 21H43c-5-5-5-17 7-21z",
      "M50 50v8M38 79h24M62 50v8M28 50h44",
    ],
  ],
  [
    "board",
    [
      "brass",
      "M45 22q5-8 10 0v14h8q6 0 6 6v34q0 6-6 6H37q-6 0-6-6V42q0-6 6-6h8z",
      "M50 24v1M41 46v26m9-20v22m9-29v18",
    ],
  ],
  [
    "dripper",
    [
      "slate",
      "M32 24h36L55 46H45zM42 51h16l8 22q1 6-5 6H39q-6 0-5-6z",
      "M38 48h24M61 56c14-2 14 12 5 14M37 67h26M44 29l3 11m9-11-3 11",
    ],
  ],
  [
    "sleeping-bag",
    [
      "moss",
      "M34 34c0-22 32-22 32 0l-4 42q-12 10-24 0z",
      "M42 32a8 7 0 1 0 16 0 8 7 0 1 0-16 0M35 48h30M36 58h28M37 68h26",
    ],
  ],
  [
    "cooler",
    ["slate", "M22 42q0-6 6-6h44q6 0 6 6v32H22z", "M20 47h60M36 44v9m28-9v9M38 36v-8h24v8M44 63h12"],
  ],
  ["trowel", ["moss", "M37 50h26q1 20-13 33-14-13-13-33zM45 21q5-7 10 0v19H45z", "M50 40v26M45 40h10"]],
  [
    "socks",
    [
      "clay",
      "M46 22h22v36q0 7-6 11L42 80c-12 4-17-9-8-15l12-9z",
      "M46 30h22M46 37h22M68 54q-12 1-9 16M37 63q8 5 8 15",
    ],
  ],
  [
    "birdhouse",
    [
      "moss",
      "M50 22l20 20-5 28H35l-5-28z",
      "M25 46l25-25 25 25M44 47a6 6 0 1 0 12 0 6 6 0 1 0-12 0M50 60v1M31 70h38M50 70v13",
    ],
  ],
  [
    "bench",
    ["brass", "M22 32h56v8H22zM22 44h56v8H22zM17 58h66v6H17z", "M28 29v29m44-29v29M24 64v13m52-13v13"],
  ],
]);

/** A product from a store file has no drawing of its own, and is shown as a parcel. */
export function productArt(productId: string) {
  const [palette, silhouette, lines] = DRAWINGS.get(productId) ?? PARCEL;
  const { ground, body, detail } = PALETTES[palette];
  return html`
    <svg class="art" viewBox="0 0 100 100" style="background: ${ground}" aria-hidden="true">
      <path d="${silhouette}" fill="${body}"/>
      <path d="${lines}" fill="none" stroke="${detail}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>
    </svg>`;
}

export const LANDSCAPE = html`
  <svg viewBox="0 0 480 260" preserveAspectRatio="xMaxYMax meet" aria-hidden="true">
    <circle cx="350" cy="84" r="40" fill="#d9a94e"/>
    <path d="M0 260 190 70l70 80 40-36 90 70 90-64v140z" fill="#4d6b57"/>
    <path d="M60 260q150-90 270-60t150-6v66z" fill="#6f8a68"/>
    <path d="m290 176 46 60h-92z" fill="#f3e3d6"/>
    <path d="m290 200 14 36h-28z" fill="#c9754d"/>
    <path d="m400 140 18 40h-9l16 42h-22v16h-6v-16h-22l16-42h-9z" fill="#22372c"/>
    <path d="m442 172 13 30h-6l11 30h-16v12h-4v-12h-16l11-30h-6z" fill="#22372c"/>
  </svg>`;
