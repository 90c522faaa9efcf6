// Columns of boxes, with curves from each column to the next. Choosing a box lights up everything
// that it leads to or comes from.
//
// A column is {title, entries}. An entry is a heading, {heading, note}, or a box:
// {cells, kind, remark, rows, target}, where `target` is a box in the next column.

const HEADING_ROWS = 1.4;

function placeEntries(column) {
  let top = 0;
  for (const entry of column.entries) {
    entry.top = top;
    entry.rows ??= entry.heading ? HEADING_ROWS : 1;
    entry.sources = [];
    top += entry.rows;
  }
  return top;
}

const curve = (fromY, toX, toY) => `C 50 ${fromY} 50 ${toY} ${toX} ${toY}`;

function lineBetween(from, to) {
  const start = from.top + from.rows / 2;
  return `M 0 ${start} ${curve(start, 100, to.top + to.rows / 2)}`;
}

// The bands that end in one box share its height, in the order of their `rank`.
function bandBetween(from, to) {
  const start = to.top + from.rank;
  return (
    `M 0 ${from.top} ${curve(from.top, 100, start)} V ${start + from.rows} ` +
    `${curve(start + from.rows, 0, from.top + from.rows)} Z`
  );
}

function drawCurves(column, height, style) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", `0 0 100 ${height}`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.style.height = `${height * ROW_REM}rem`;
  for (const box of column.entries.filter((entry) => entry.target)) {
    box.target.sources.push(box);
    box.path = svg.appendChild(document.createElementNS(namespace, "path"));
    box.path.setAttribute("class", `${style} kind-${box.kind}`);
    box.path.setAttribute("d", (style === "band" ? bandBetween : lineBetween)(box, box.target));
  }
  return svg;
}

const upstream = (box) => box.sources.flatMap((source) => [source, ...upstream(source)]);
const downstream = (box) => (box.target ? [box.target, ...downstream(box.target)] : []);

class Flow {
  // `style` is "line" or "band". The chosen box's remark is shown in `remarkElement`.
  constructor(columns, style, remarkElement) {
    this.remarkElement = remarkElement;
    this.columns = columns.map((column) => column.entries.filter((entry) => !entry.heading));
    const height = Math.max(...columns.map(placeEntries));
    this.element = make(
      "div.flow",
      columns.map((column, index) => [
        make(
          "section",
          make("h2", column.title),
          column.entries.map((entry) => this.drawEntry(entry)),
        ),
        index + 1 < columns.length && drawCurves(column, height, style),
      ]),
    );
    for (const [first] of this.columns) if (first) first.element.tabIndex = 0;
  }

  drawEntry(entry) {
    entry.element = entry.heading
      ? make("h3", make("code", entry.heading), make("span.faint.hint", entry.note))
      : make(
          `div.node.kind-${entry.kind}`,
          {
            tabindex: -1,
            role: "button",
            onfocus: () => this.choose(entry),
            onkeydown: (event) => this.takeKey(entry, event),
          },
          entry.cells,
        );
    entry.element.style.height = `${entry.rows * ROW_REM}rem`;
    return entry.element;
  }

  get boxes() {
    return this.columns.flat();
  }

  // Chooses a box from outside, and brings it into sight.
  reveal(box) {
    if (!box) return;
    this.choose(box);
    box.element.scrollIntoView({ block: "center", inline: "nearest" });
  }

  focus() {
    (this.chosen ?? this.boxes[0])?.element.focus();
  }

  choose(box) {
    if (box === this.chosen) return;
    this.chosen = box;
    this.element.classList.add("has-choice");
    for (const element of this.element.querySelectorAll(".lit")) element.classList.remove("lit");
    for (const lit of [box, ...upstream(box), ...downstream(box)]) {
      lit.element.classList.add("lit");
      lit.path?.classList.add("lit");
    }
    fill(this.remarkElement, box.remark(box));
  }

  takeKey(box, event) {
    const column = this.columns.find((boxes) => boxes.includes(box));
    const index = column.indexOf(box);
    const moves = {
      ArrowUp: column[index - 1],
      ArrowDown: column[index + 1],
      ArrowLeft: box.sources[0],
      ArrowRight: box.target,
    };
    if (!(event.key in moves) || event.shiftKey) return;
    event.preventDefault();
    moves[event.key]?.element.focus();
  }
}
