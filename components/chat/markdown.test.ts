import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Markdown } from "./markdown";

const link = (href: string, text: string) =>
  `<p><a href="${href}" target="_blank" rel="noopener noreferrer nofollow">${text}</a></p>`;

it.each([
  ["**Tea** & *cups*\n`a<b`", "<p><strong>Tea</strong> &amp; <em>cups</em><br/><code>a&lt;b</code></p>"],
  ["2. one\n3. two", '<ol start="2"><li>one</li><li>two</li></ol>'],
  ["#10474 is yours", "<p>#10474 is yours</p>"],
  ["[Returns](https://shop.example/returns)", link("https://shop.example/returns", "Returns")],
  ["[help@shop.example](mailto:help@shop.example)", link("mailto:help@shop.example", "help@shop.example")],
  ["[a](javascript:alert(1)) [b](data:text/html,x) [c](//shop.example) [d](/runs)", "<p>a b c d</p>"],
  ["![a mug](https://shop.example/mug.png)", "<p>a mug</p>"],
  ["<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"],
  ["a <img src=x> b", "<p>a &lt;img src=x&gt; b</p>"],
])("renders %j", (text, inner) => {
  expect(renderToStaticMarkup(createElement(Markdown, { text }))).toBe(
    `<div class="markdown" dir="auto">${inner}</div>`,
  );
});
