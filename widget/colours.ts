type Channels = number[];

/** WCAG's ratio for ordinary text. */
const LEAST_CONTRAST = 4.5;

const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];
/** The text on a coloured part in the dark theme. The surface around it is darker still. */
const INK = [0x18, 0x18, 0x1b];

function luminance(channels: Channels): number {
  const [red = 0, green = 0, blue = 0] = channels.map((channel) => {
    const share = channel / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: Channels, other: Channels): number {
  const both = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(...both) / Math.min(...both);
}

/** The colour, moved towards another by no more than it takes to carry the text. */
function legible(colour: Channels, text: Channels, towards: Channels): string {
  let mixed = colour;
  for (let percent = 1; contrast(mixed, text) < LEAST_CONTRAST; percent++)
    mixed = colour.map((own, index) => Math.round(own + (((towards[index] ?? 0) - own) * percent) / 100));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** A shop's colour, written #rrggbb, as each theme can use it. */
export function shadesOf(colour: string): { light: string; dark: string } {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return { light: legible(channels, WHITE, BLACK), dark: legible(channels, INK, WHITE) };
}
