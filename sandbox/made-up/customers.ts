import { localPrice } from "../markets";
import type { Random } from "../random";
import type { Customer } from "../store";
import { FEATURED_PLANS } from "./order-plans";

type Town = { currency: string; city: string; state: string; zip: string; country: string; street: string };

const town = (
  currency: string,
  country: string,
  city: string,
  state: string,
  zip: string,
  street: string,
): Town => {
  return { currency, country, city, state, zip, street };
};

const RESIDENTS: [Town, string[]][] = [
  [
    town("USD", "USA", "Austin", "TX", "78704", "Larkspur Lane"),
    [
      "Maya Okafor",
      "Daniel Reyes",
      "Priya Raman",
      "Owen Gallagher",
      "Tessa Lindqvist",
      "Marcus Bell",
      "Ines Duarte",
    ],
  ],
  [
    town("USD", "USA", "Denver", "CO", "80211", "Quarry Road"),
    ["Caleb Whitlock", "Noor Haddad", "June Park", "Felix Abara", "Rosa Medina", "Theo Brandt", "Alma Novak"],
  ],
  [
    town("USD", "USA", "Tacoma", "WA", "98406", "Alder Court"),
    ["Wes Tolliver", "Mei Zhou", "Jonah Adler", "Simone Carver", "Arjun Sethi", "Greta Holm", "Luis Paredes"],
  ],
  [
    town("USD", "USA", "Albany", "NY", "12203", "Orchard Street"),
    [
      "Nadia Petrov",
      "Eli Marsh",
      "Carmen Ibarra",
      "Kofi Mensah",
      "Hazel Quinn",
      "Victor Tran",
      "Ruth Ellery",
    ],
  ],
  [
    town("EUR", "Germany", "Freiburg", "", "79100", "Lindenweg"),
    ["Lena Vogt", "Jonas Keller", "Amélie Roche", "Emre Aydin"],
  ],
  [
    town("GBP", "United Kingdom", "Bristol", "", "BS6 5QA", "Weir Row"),
    ["Imogen Hale", "Rhys Bevan", "Anika Shah"],
  ],
  [
    town("JPY", "Japan", "Kamakura", "Kanagawa", "248-0012", "Onarimachi"),
    ["Haruto Mori", "Yui Nakata", "Sora Ishikawa"],
  ],
  [town("KWD", "Kuwait", "Salmiya", "Hawalli", "22001", "Block 4"), ["Dalal Nasser", "Yousef Karam"]],
];

export function makeUpCustomers(random: Random): Customer[] {
  return RESIDENTS.flatMap(([{ currency, street, ...place }, names]) =>
    names.map((name) => {
      const words = name
        .normalize("NFD")
        .toLowerCase()
        .replace(/[^a-z ]/g, "")
        .split(" ");
      const id = words.join("_");
      const card = `${random.pick(["Visa", "Mastercard"])} ending ${random.integer(1000, 9999)}`;
      const isFeatured = id in FEATURED_PLANS;
      const office = { address1: "400 Commerce Street", address2: "Floor 3", ...place };
      return {
        id,
        name,
        email: `${words.join(".")}@example.com`,
        currency,
        address: { address1: `${random.integer(2, 240)} ${street}`, address2: "", ...place },
        saved_addresses: isFeatured ? [{ label: "Office", address: office }] : [],
        payment_methods: [
          { id: `card_${id}`, source: "credit_card", label: card },
          {
            id: `gift_card_${id}`,
            source: "gift_card",
            label: "Gift card",
            balance: isFeatured ? localPrice(7500, currency) : 0,
          },
        ],
      };
    }),
  );
}
