import type { Product } from "../store";

/** An id, a title, the name of its option, and the price in US cents of each choice. */
type Listing = [id: string, title: string, option: string, prices: Record<string, number>];

const LISTINGS: Listing[] = [
  ["tent", "Ridgeline Tent", "size", { "2 person": 54_900, "3 person": 62_900, "4 person": 72_900 }],
  ["kettle", "Stovetop Kettle", "colour", { Moss: 6800, Cream: 6800, Copper: 8400 }],
  ["blanket", "Wool Camp Blanket", "colour", { Rust: 12_800, Heather: 12_800, Navy: 12_800 }],
  ["mug", "Enamel Mug", "colour", { Cream: 1800, Forest: 1800, Clay: 1800 }],
  ["lantern", "Storm Lantern", "finish", { Brass: 7400, Black: 6400 }],
  ["pack", "Waxed Canvas Pack", "size", { "18 L": 14_500, "28 L": 17_500 }],
  ["skillet", "Cast Iron Skillet", "size", { "10 inch": 4400, "12 inch": 5800 }],
  ["chair", "Folding Camp Chair", "canvas", { Sand: 11_900, Olive: 11_900 }],
  ["bottle", "Insulated Bottle", "size", { "500 ml": 2800, "750 ml": 3400, "1 L": 3900 }],
  ["oven", "Dutch Oven", "size", { "4 quart": 15_900, "6 quart": 19_500 }],
  ["candle", "Beeswax Candle", "scent", { Cedar: 950, Juniper: 950, Unscented: 850 }],
  ["hammock", "Woven Hammock", "size", { Single: 8900, Double: 11_500 }],
  ["fire-pit", "Steel Fire Pit", "size", { "24 inch": 32_900, "30 inch": 41_900 }],
  ["planter", "Terracotta Planter", "size", { Small: 2200, Medium: 3600, Large: 5400 }],
  ["can", "Watering Can", "finish", { Galvanised: 4200, Green: 4600 }],
  ["lamp", "Linen Table Lamp", "base", { Oak: 13_500, Walnut: 14_900 }],
  ["board", "Serving Board", "wood", { Maple: 4800, Walnut: 6200 }],
  ["dripper", "Pour-Over Set", "glaze", { Chalk: 5200, Slate: 5200 }],
  ["sleeping-bag", "Down Sleeping Bag", "length", { Regular: 28_900, Long: 30_900 }],
  ["cooler", "Steel Cooler", "size", { "25 quart": 18_900, "45 quart": 24_900 }],
  ["trowel", "Garden Trowel", "handle", { Ash: 1650, Walnut: 1950 }],
  ["socks", "Merino Trail Socks", "size", { S: 2100, M: 2100, L: 2100 }],
  ["birdhouse", "Cedar Birdhouse", "roof", { Copper: 4900, Slate: 3900 }],
  ["bench", "Teak Garden Bench", "length", { "4 ft": 68_000, "5 ft": 84_000 }],
];

export const CATALOGUE: Product[] = LISTINGS.map(([id, title, option, prices]) => ({
  id,
  title,
  variants: Object.entries(prices).map(([choice, price]) => ({
    item_id: `${id}-${choice.toLowerCase().replaceAll(" ", "-")}`,
    options: { [option]: choice },
    available: true,
    price,
  })),
}));
