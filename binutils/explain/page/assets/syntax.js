// Just enough colouring to make C and assembly easy on the eye. Each group's name is a CSS class.

const C_KEYWORDS =
  "auto bool break case char const continue default do double else enum extern " +
  "float for goto if inline int long register restrict return short signed sizeof static struct " +
  "switch typedef union unsigned void volatile while";

const STRING_PATTERN = /(?<string>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])+')/;

const joinPatterns = (...patterns) =>
  new RegExp(patterns.map((each) => each.source).join("|"), "g");

const C_TOKENS = joinPatterns(
  /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))/,
  STRING_PATTERN,
  /(?<directive>^\s*#\s*\w+)/,
  new RegExp(`(?<keyword>\\b(?:${C_KEYWORDS.replaceAll(" ", "|")})\\b)`),
  /(?<number>\b\d[\w.]*)/,
);

const ASSEMBLY_TOKENS = joinPatterns(
  /(?<comment>#.*)/,
  STRING_PATTERN,
  /(?<register>%\w+)/,
  /(?<keyword>^\s+[a-z]\w*\b(?!:))/,
);

// A line of generated C can be far longer than anyone will scroll.
const LONGEST_LINE = 2000;

function colour(text, tokens) {
  if (text.length > LONGEST_LINE) return [colour(text.slice(0, LONGEST_LINE), tokens), " \u2026"];
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(tokens)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    parts.push(text.slice(end, match.index), make(`span.token-${kind}`, match[0]));
    end = match.index + match[0].length;
  }
  return [parts, text.slice(end)];
}

// For a line that may begin inside a comment.
function colourSource(text, tokens, startsInComment) {
  if (!startsInComment) return colour(text, tokens);
  const close = text.indexOf("*/");
  const end = close < 0 ? text.length : close + "*/".length;
  return [make("span.token-comment", text.slice(0, end)), colour(text.slice(end), tokens)];
}

function endsInComment(text, startsInComment) {
  if (!startsInComment && !text.includes("/*")) return false;
  const last = [...((startsInComment ? "/* " : "") + text).matchAll(C_TOKENS)].pop();
  return Boolean(last?.groups.comment?.startsWith("/*")) && !last[0].slice(2).endsWith("*/");
}

// The compiler's tabs would waste half of a narrow pane.
function tidyAssembly(text) {
  return text
    .replace(/^\t([^\t]*)\t/, (_, mnemonic) => `  ${mnemonic.padEnd(5)} `)
    .replace(/^\t/, "  ")
    .replaceAll("\t", " ");
}
