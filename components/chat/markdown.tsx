import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { Fragment, type ReactNode, useMemo } from "react";

const SAFE_LINK = /^(?:https?:\/\/|mailto:)/i;

/**
 * Markdown as elements. Only the library's lexer is used, so no HTML string ever exists: markup in the text
 * stays text, and an image is only its description. Style it through the class `markdown`.
 */
export function Markdown({ text }: { text: string }) {
  const content = useMemo(() => renderAll(Lexer.lex(text, { gfm: true, breaks: true })), [text]);
  return (
    <div className="markdown" dir="auto">
      {content}
    </div>
  );
}

function each<Item>(items: Item[], render: (item: Item) => ReactNode): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text have no identity but their place.
  return items.map((item, index) => <Fragment key={index}>{render(item)}</Fragment>);
}

function renderAll(tokens: Token[]): ReactNode {
  return each(tokens as MarkedToken[], render);
}

function render(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "paragraph":
      return <p>{renderAll(token.tokens)}</p>;
    case "heading":
      // A real heading would break the outline of the page around it.
      return (
        <p>
          <strong>{renderAll(token.tokens)}</strong>
        </p>
      );
    case "blockquote":
      return <blockquote>{renderAll(token.tokens)}</blockquote>;
    case "list": {
      const items = each(token.items, (item) => <li>{renderAll(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return renderTable(token);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <strong>{renderAll(token.tokens)}</strong>;
    case "em":
      return <em>{renderAll(token.tokens)}</em>;
    case "del":
      return <del>{renderAll(token.tokens)}</del>;
    case "link":
      if (!SAFE_LINK.test(token.href)) return renderAll(token.tokens);
      return (
        <a href={token.href} target="_blank" rel="noopener noreferrer nofollow">
          {renderAll(token.tokens)}
        </a>
      );
    case "text":
      return token.tokens ? renderAll(token.tokens) : token.text;
    case "escape":
    case "image":
      return token.text;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

function renderTable({ header, rows }: Tokens.Table): ReactNode {
  const heads = each(header, (cell) => <th>{renderAll(cell.tokens)}</th>);
  const cellsOf = (row: Tokens.TableCell[]) => each(row, (cell) => <td>{renderAll(cell.tokens)}</td>);
  return (
    <table>
      <thead>
        <tr>{heads}</tr>
      </thead>
      <tbody>
        {each(rows, (row) => (
          <tr>{cellsOf(row)}</tr>
        ))}
      </tbody>
    </table>
  );
}
