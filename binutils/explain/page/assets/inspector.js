// The box under the panes: the chosen instruction taken apart, and the story of its hole.

// Bytes `start` to `end` of a piece, with a frame around each hole. `stage` is "before" or "after".
function drawBytes(piece, stage, start = 0, end = piece.size) {
  if (!piece[stage]) return make("span.faint", `${plural(piece.size, "zero byte")}`);
  const pairs = piece[stage].match(/../g).slice(0, end);
  const parts = [];
  for (let at = start; at < pairs.length;) {
    const hole = piece.holes.find((hole) => hole.start === at);
    const text = pairs.slice(at, at + (hole?.size ?? 1)).join(" ");
    parts.push(
      at > start && " ",
      hole ? make(stage === "after" ? "span.filled" : "span.hole", text) : text,
    );
    at += hole?.size ?? 1;
  }
  return [parts, pairs.length < end && make("span.faint", ` \u2026 ${plural(piece.size, "byte")}`)];
}

function drawEncoding(unit, piece) {
  let at = 0;
  const rows = piece.parts.map(([size, name, meaning]) =>
    make(
      "tr",
      make("td", make("code", drawBytes(piece, "before", at, (at += size)))),
      make("td", name),
      make("td", meaning.replace(/^for the linker.*/, "a hole")),
    ),
  );
  const place = `${piece.section}+${showHex(piece.offset)}`;
  return make(
    "div.encoding",
    make("code", tidyAssembly(unit.rows[piece.row].text).trim()),
    make(
      "p.faint",
      `${plural(piece.size, "byte")} at ${place}`,
      piece.address && `, then at ${piece.address}`,
    ),
    rows.length ? make("table", rows) : make("pre", drawBytes(piece, "before")),
  );
}

function drawChapter([title, fact, explanation], hole) {
  const [sum, words] = explanation.includes("\n") ? explanation.split("\n") : ["", explanation];
  const found = title === "definition" && hole.definition && findPiece(BigInt(hole.definition));
  return make(
    "li",
    make("h3", title),
    make("code", fact),
    sum &&
      make(
        "code.sum",
        sum.split(/(?<= )(?== )/).map((term) => make("span", term)),
      ),
    make("p", words),
    found && make("button", { onclick: () => showInJourney(found) }, "Go to it"),
  );
}

function explainPlainPiece(piece) {
  if (!piece.before)
    return "The file holds only the size of this; the zeros are made when the program is loaded.";
  if (!program) return "The assembler knew every one of these bytes.";
  if (!piece.address) return "The linker left this out of the program.";
  return piece.before === piece.after
    ? "There is no hole here: the assembler knew every byte, and the linker only copied them."
    : "The linker replaced this instruction with a cheaper one.";
}

function explainNoPiece(unit, origin) {
  if (!unit.pieces.length) return "The build made no bytes of this file.";
  return origin
    ? "No code or data is credited to this line."
    : "Choose a line in any pane, by mouse or with the arrow keys.";
}

const MOST_HOLE_BUTTONS = 8;

// `selection` is {origin, piece, hole}, and `pieces` are all those of that line.
function drawInspector(unit, { origin, piece, hole }, pieces, select) {
  const { source, line } = origin ? splitOrigin(origin) : {};
  const holes = pieces.flatMap((each) =>
    each.holes.map((eachHole) => ({ origin, piece: each, hole: eachHole })),
  );
  const size = pieces.reduce((sum, each) => sum + each.size, 0);
  const buttons = holes
    .slice(0, MOST_HOLE_BUTTONS)
    .map((choice) =>
      make(
        "button",
        { "aria-pressed": choice.hole === hole, onclick: () => select(choice) },
        choice.hole.symbol,
      ),
    );
  return [
    origin &&
      make(
        "div.toolbar",
        make("b", showOrigin(origin)),
        make("code", colour(source.lines[line - 1]?.trim() ?? "", C_TOKENS)),
        pieces.length > 0 &&
          make(
            "span.faint",
            plural(size, "byte"),
            holes.length > 0 && `, ${plural(holes.length, "hole")}:`,
          ),
        buttons,
      ),
    piece
      ? make(
          "div.details",
          drawEncoding(unit, piece),
          hole
            ? make(
                "ol.story",
                hole.story.map((chapter) => drawChapter(chapter, hole)),
              )
            : make("p.lead", explainPlainPiece(piece)),
        )
      : make("p.lead", explainNoPiece(unit, origin)),
  ];
}
