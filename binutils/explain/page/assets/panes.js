// What each of the five panes holds. A pane's items(unit, settings) are its rows:
// {origin, inlined, piece, className, gutter, content()}, all of them optional but the last.

const headingItem = (text) => ({ className: "heading", content: () => text });
const numberWidth = (largest) => Math.max(String(largest).length, 2);

function sourceItems(unit) {
  return unit.sources.flatMap((file, position) => {
    const { path, lines } = build.sources[file];
    const tokens = /\.[sS]$/.test(path) ? ASSEMBLY_TOKENS : C_TOKENS;
    let isInComment = false;
    const items = lines.map((text, index) => {
      const startsInComment = isInComment,
        origin = `${file}:${index + 1}`;
      isInComment = endsInComment(text, isInComment);
      return {
        origin,
        className: severityOfLine.get(origin),
        gutter: String(index + 1).padStart(numberWidth(lines.length)),
        content: () => colourSource(text, tokens, startsInComment),
      };
    });
    return position ? [headingItem(path), ...items] : items;
  });
}

// All that one #include of a system header brought in is folded into a single row.
function preprocessedItems(unit, { openFolds }) {
  const width = numberWidth(unit.preprocessed.at(-1)?.number ?? 0),
    items = [];
  let fold;
  for (const line of unit.preprocessed) {
    const { origin, header, text, written } = line;
    if (header && (fold?.header !== header || fold.origin !== origin)) {
      const isOpen = openFolds.has(line);
      const item = (fold = {
        origin,
        header,
        isOpen,
        fold: line,
        count: 0,
        inlined: [],
        className: "fold",
        gutter: (isOpen ? "\u25be" : "\u25b8").padStart(width),
        content: () => `${baseName(header)}: ${plural(item.count, "line")}`,
      });
      items.push(fold);
    }
    if (header) fold.count++;
    if (written && !fold.isOpen) fold.inlined.push(written);
    if (header && !fold.isOpen) continue;
    items.push({
      origin: written ?? origin,
      inlined: written && [origin],
      className: header ? "system" : "",
      gutter: String(line.number).padStart(width),
      content: () => (header ? text : colour(text, C_TOKENS)),
    });
  }
  return items;
}

function assemblyItems(unit, { showsBookkeeping }) {
  const pieceOfRow = new Map(unit.pieces.toReversed().map((piece) => [piece.row, piece]));
  const items = unit.rows
    .map((row, index) => ({ ...row, piece: pieceOfRow.get(index) }))
    .filter((row) => showsBookkeeping || row.kind !== "bookkeeping");
  const width = numberWidth(items.reduce((largest, row) => Math.max(largest, row.number), 0));
  for (const item of items) {
    item.className = item.kind === "bytes" ? "" : item.kind;
    item.gutter = String(item.number).padStart(width);
    item.content = () => colour(tidyAssembly(item.text), ASSEMBLY_TOKENS);
  }
  if (showsBookkeeping && unit.rowsLeftOut)
    items.push({
      className: "fold",
      content: () => ` and ${plural(unit.rowsLeftOut, "line")} in sections that are not loaded`,
    });
  return items;
}

// The names that are defined just before a piece.
function labelItems(unit, piece) {
  const items = [];
  for (let index = piece.row - 1; index >= 0 && unit.rows[index].kind !== "bytes"; index--) {
    const { kind, text, origin } = unit.rows[index];
    if (kind === "label" && !text.trim().startsWith(".L"))
      items.unshift({ origin, className: "label", content: () => ` ${text.trim()}` });
  }
  return items;
}

function byteItems(unit, pieces, stage, showPlace) {
  return pieces.flatMap((piece, index) => {
    const { origin, inlined } = unit.rows[piece.row];
    const previous = pieces[index - 1];
    const destinations = piece.holes.map((hole) =>
      stage === "after" ? hole.destination : hole.symbol,
    );
    return [
      ...(piece.section === previous?.section ? [] : [headingItem(piece.section)]),
      ...(piece.row === previous?.row ? [] : labelItems(unit, piece)),
      {
        origin,
        inlined,
        piece,
        gutter: showPlace(piece),
        content: () => [drawBytes(piece, stage), make("span.destination", destinations.join(", "))],
      },
    ];
  });
}

function objectItems(unit) {
  const sections = new Map();
  for (const piece of unit.pieces) obtain(sections, piece.section, () => []).push(piece);
  const pieces = [...sections.values()].flatMap((group) =>
    group.sort((a, b) => a.offset - b.offset),
  );
  return byteItems(unit, pieces, "before", (piece) => hex(piece.offset, 4));
}

function programItems(unit) {
  const pieces = unit.pieces
    .filter(hasAddress)
    .sort((a, b) => Number(BigInt(a.address) - BigInt(b.address)));
  return byteItems(unit, pieces, "after", (piece) => piece.address.slice(2).padStart(4, "0"));
}

// `stage` is that which makes the pane's file, `share` is its part of the width, and `rank` says
// which stay open when there is no room for all.
const PANES = [
  { title: "Source", items: sourceItems, share: 1.2, rank: 0, role: "what you wrote" },
  {
    title: "Preprocessed",
    items: preprocessedItems,
    share: 1.05,
    rank: 4,
    stage: 0,
    role: "expands macros",
  },
  {
    title: "Assembly",
    items: assemblyItems,
    share: 0.95,
    rank: 1,
    stage: 1,
    role: "picks instructions",
  },
  { title: "Object", items: objectItems, share: 1, rank: 3, stage: 2, role: "leaves holes" },
  { title: "Executable", items: programItems, share: 1, rank: 2, stage: 3, role: "fills them" },
];
