import { Fragment, type ReactNode } from "react";

// The little Markdown that a chat needs. A full parser would take half of what the widget may weigh.

const SAFE_LINK = /^(?:https?:\/\/|mailto:)/i;

const BLOCK = new RegExp(
  [
    /^```.*\n(?<code>[\s\S]*?)\n```$/,
    /(?<bullets>(?:^ *[-*+] .*\n?)+)/,
    /(?<numbered>(?:^ *\d{1,3}[.)] .*\n?)+)/,
    /^#{1,6} (?<heading>.+)/,
    /(?<paragraph>.+(?:\n(?! *[-*+] | *\d{1,3}[.)] |#{1,6} |```).+)*)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

const INLINE = new RegExp(
  [
    /\\(?<escaped>[\\`*_[\]()#!.-])/,
    /`(?<code>[^`\n]+)`/,
    /(?<image>!)?\[(?<label>[^[\]\n]*)\]\((?<target>(?:[^\s()]|\([^\s()]*\))*)\)/,
    /\*\*(?<strong>\S(?:.*?\S)??)\*\*/,
    /\*(?<emphasis>[^\s*](?:[^*\n]*[^\s*])?)\*/,
    /(?<address>https?:\/\/[\w.~:/?#@!$&+,;=%-]*[\w/=#])/,
    /(?<lineBreak>\n)/,
    /[\s\S][^\\`![*h\n]*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

type Parts = Record<string, string | undefined>;

/**
 * Markdown as elements. No HTML string ever exists, so markup in the text stays text, and an image is only
 * its description. Style it through the class `markdown`.
 */
export function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown" dir="auto">
      {renderMatches(text.replaceAll("\r\n", "\n"), BLOCK, renderBlock)}
    </div>
  );
}

function renderMatches(text: string, pattern: RegExp, render: (parts: Parts, whole: string) => ReactNode) {
  return [...text.matchAll(pattern)].map((match) => (
    <Fragment key={match.index}>{render(match.groups ?? {}, match[0])}</Fragment>
  ));
}

function renderBlock({ code, bullets, numbered, heading, paragraph = "" }: Parts): ReactNode {
  if (code !== undefined) return <pre>{code}</pre>;
  if (bullets) return <ul>{renderItems(bullets)}</ul>;
  if (numbered) return <ol start={Number.parseInt(numbered, 10)}>{renderItems(numbered)}</ol>;
  // A real heading would break the outline of the page around it.
  return <p>{heading ? <strong>{renderLine(heading)}</strong> : renderLine(paragraph)}</p>;
}

function renderItems(list: string): ReactNode {
  return renderMatches(list, /^ *\S+ (?<item>.*)/gm, ({ item = "" }) => <li>{renderLine(item)}</li>);
}

function renderLine(text: string): ReactNode {
  return renderMatches(text, INLINE, (parts, whole) => {
    const { escaped, code, image, label, target, strong, emphasis, address, lineBreak } = parts;
    if (code) return <code>{code}</code>;
    if (strong) return <strong>{renderLine(strong)}</strong>;
    if (emphasis) return <em>{renderLine(emphasis)}</em>;
    if (lineBreak) return <br />;
    const href = target ?? address;
    if (href === undefined) return escaped ?? whole;
    if (image || !SAFE_LINK.test(href)) return label;
    return (
      <a href={href} target="_blank" rel="noopener noreferrer nofollow">
        {label || href}
      </a>
    );
  });
}
