import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colour = (token: string) => `var(--color-${token})`;

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.string, color: colour("good") },
  { tag: [tags.number, tags.bool, tags.null], color: colour("accent") },
  { tag: tags.definition(tags.propertyName), color: colour("accent") },
  { tag: [tags.punctuation, tags.comment], color: colour("muted") },
]);

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: colour("ink"), padding: "8px 0" },
  ".cm-gutters": { background: colour("canvas"), color: colour("muted"), borderColor: colour("line") },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 12px" },
  ".cm-lintRange-error": { backgroundColor: colour("bad-soft") },
  ".cm-tooltip, .cm-panels": {
    background: colour("overlay"),
    color: colour("ink"),
    borderColor: colour("line"),
  },
  ".cm-textfield, .cm-button": { background: colour("surface"), borderColor: colour("line-strong") },
});

export const LANGUAGES = { json, yaml };

/** Tab is left alone, so that the keyboard can leave the editor. */
export const CODE_SETUP = [
  history(),
  lineNumbers(),
  indentOnInput(),
  bracketMatching(),
  highlightSpecialChars(),
  syntaxHighlighting(HIGHLIGHTS),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  EditorView.lineWrapping,
  THEME,
];
