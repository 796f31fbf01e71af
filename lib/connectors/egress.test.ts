import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addressRefusal, targetRefusal } from "./egress";

// The guard is judged here as a pure function: nothing is sent to any of these.

const EVERYTHING = ["0.0.0.0/0", "::/0"];

describe("an address", () => {
  it.each(["93.184.215.14", "8.8.4.4", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.4.4"])(
    "%s is public",
    (address) => {
      expect(addressRefusal(address, [])).toBeNull();
    },
  );

  it.each([
    ["127.0.0.1", "127.0.0.1"],
    ["127.9.9.9", "127.0.0.0/8"],
    ["10.1.2.3", "10.0.0.0/8"],
    ["172.16.0.1", "172.16.0.0/12"],
    ["192.168.1.1", "192.168.1.1"],
    ["100.64.0.1", "100.64.0.0/10"],
    ["::1", "::1"],
    ["fd12::1", "fd00::/8"],
    ["::ffff:10.1.2.3", "10.1.2.3"],
  ])("%s needs a grant such as %s", (address, grant) => {
    expect(addressRefusal(address, [])).toMatch(/private address/);
    expect(addressRefusal(address, ["192.168.7.0/24", "fd99::/16"])).toMatch(/private address/);
    expect(addressRefusal(address, [grant])).toBeNull();
  });

  it.each([
    "169.254.169.254",
    "::ffff:169.254.169.254",
    "100.100.100.200",
    "fd00:ec2:0::254",
    "fd20:ce::254",
    "168.63.129.16",
    "0.0.0.0",
    "::",
    "fe80::1",
    "224.0.0.1",
    "255.255.255.255",
    "64:ff9b::a00:1",
    "2002:a00:1::",
    "::a00:1",
  ])("%s is opened by no grant", (address) => {
    expect(addressRefusal(address, EVERYTHING)).toMatch(/no connector may reach/);
  });

  it("is judged the same however a URL spells it", async () => {
    const rules = { hosts: [], private: [] };
    await fc.assert(
      fc.property(fc.constantFrom(10, 127), fc.integer({ min: 0, max: 2 ** 24 - 1 }), (first, rest) => {
        const number = first * 2 ** 24 + rest;
        const halves = [Math.floor(number / 65_536), number % 65_536].map((half) => half.toString(16));
        for (const host of [
          String(number),
          `0x${number.toString(16)}`,
          `0${number.toString(8)}`,
          `[::ffff:${halves.join(":")}]`,
        ]) {
          const url = new URL(`http://${host}/`);
          expect(targetRefusal(rules, [url.host], url)).toMatch(/private address/);
        }
      }),
      { seed: 4 },
    );
  });
});

describe("a target", () => {
  const refusal = (url: string, method = "GET", rules = {}) =>
    targetRefusal(
      { hosts: ["files.example.com"], private: [], ...rules },
      ["api.example.com"],
      new URL(url),
      method,
    );

  it.each(["https://API.example.com/x", "https://api.example.com:443/", "https://files.example.com/"])(
    "%s is its own",
    (url) => {
      expect(refusal(url)).toBeNull();
    },
  );

  it.each([
    "https://api.example.com:8443/",
    "https://api.example.com.example.org/",
    "https://api.example.com@example.org/",
    "https://other.api.example.com/",
  ])("%s is not", (url) => {
    expect(refusal(url)).toMatch(/not among the connector's hosts/);
  });

  it("takes only the methods that are listed, where some are", () => {
    expect(refusal("https://api.example.com/", "GET", { methods: ["GET"] })).toBeNull();
    expect(refusal("https://api.example.com/", "POST", { methods: ["GET"] })).toMatch(/methods/);
  });
});
