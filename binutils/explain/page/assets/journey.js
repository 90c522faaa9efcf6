// The main view: one source file at every stage, side by side, with one selection for all panes.

// What an empty pane says, by the status of the step that should have filled it.
const ABSENCES = {
  failed: "The build stopped here.",
  "not run": "The build did not get this far.",
  succeeded: "Nothing.",
};

// A source that is assembly already has no step to make it so.
function explainPane({ stage, role }, step) {
  if (step) return `${STAGES[stage].tool} ${step.status === "failed" ? "failed" : role}`;
  return stage === undefined ? role : "as it was written";
}

class Journey {
  constructor(element) {
    this.settings = { openFolds: new Set(), showsBookkeeping: false };
    this.selection = {};
    this.panes = PANES.map((kind) => this.makePane(kind));
    this.inspector = make("section.inspector.card", {
      "aria-label": "The chosen line",
      "aria-live": "polite",
    });
    const toolbar = make(
      "div.toolbar",
      make(
        "p.lead",
        "Choose a line in any pane to mark it in the others. Choose a heading to fold its pane.",
      ),
      make(
        "label",
        make("input", {
          type: "checkbox",
          onchange: (event) => this.showBookkeeping(event.target.checked),
        }),
        " Show directives for debuggers",
      ),
    );
    this.pressUnit = makeChoices(
      toolbar,
      build.units.map((unit) => unit.path),
      (index) => this.start(build.units[index]),
    );
    fill(
      element,
      toolbar,
      make(
        "div.panes",
        this.panes.map((pane) => pane.element),
      ),
      this.inspector,
    );

    const hasFailed = (unit) => unit.steps.some((index) => build.steps[index].status === "failed");
    this.start(build.units.find(hasFailed) ?? build.units[0]);
  }

  makePane(kind) {
    const pane = { kind };
    pane.list = new List(kind.title, {
      draw: (item) => this.drawRow(item),
      decorate: (element, item) => {
        element.classList.toggle("marked", this.isMarked(item));
        element.classList.toggle(
          "chosen",
          Boolean(item.piece) && item.piece === this.selection.piece,
        );
      },
      choose: (item, event) => this.choose(pane, item, event),
    });
    pane.heading = make("button", {
      "aria-expanded": true,
      onclick: () => (pane.heading.ariaExpanded = !pane.element.classList.toggle("narrowed")),
    });
    pane.absence = make("p.absence");
    pane.element = make(
      "section.pane.card",
      { onkeydown: (event) => this.takeKey(pane, event) },
      make("h2", pane.heading),
      pane.absence,
      pane.list.element,
    );
    pane.element.style.setProperty("--share", kind.share);
    return pane;
  }

  drawRow(item) {
    const STRIPES = 5;
    const row = make("div.row", item.gutter && make("span.gutter", item.gutter), item.content());
    if (item.className) row.classList.add(item.className);
    if (this.piecesOfLine.has(item.origin))
      row.classList.add(`stripe-${splitOrigin(item.origin).line % STRIPES}`);
    return row;
  }

  isMarked({ origin, call }) {
    const chosen = this.selection.origin;
    return chosen !== undefined && (origin === chosen || call === chosen);
  }

  // ---- Changing what is shown

  fillPane(pane) {
    const { title, stage, items } = pane.kind;
    const steps = [...this.unit.steps.map((index) => build.steps[index]), build.steps.at(-1)];
    const step = steps.find((each) => each.stage === stage);
    const rows = items(this.unit, this.settings);
    const name = step?.output ?? (stage === undefined ? this.unit.path : "");
    fill(pane.heading, title, make("code", name), make("small", explainPane(pane.kind, step)));
    pane.element.classList.toggle("failed", step?.status === "failed");
    pane.absence.hidden = rows.length > 0;
    fill(pane.absence, step ? ABSENCES[step.status] : "This file needs no such stage.");
    pane.list.setItems(rows);
  }

  showUnit(unit) {
    this.unit = unit;
    this.pressUnit(build.units.indexOf(unit));
    this.piecesOfLine = new Map();
    for (const piece of unit.pieces) {
      const { origin, call } = unit.rows[piece.row];
      for (const line of new Set([origin, call]))
        if (line) obtain(this.piecesOfLine, line, () => []).push(piece);
    }
    for (const pane of this.panes) {
      this.fillPane(pane);
      pane.list.scrollTo(0);
    }
  }

  // Opens a file at its first error, or else at its first call.
  start(unit) {
    this.showUnit(unit);
    const error = this.panes[0].list.items.find((item) => errorOrigins.has(item.origin));
    const call = unit.pieces.find((piece) => this.isCall(piece));
    this.select({ origin: error?.origin ?? unit.rows[call?.row]?.origin });
  }

  showBookkeeping(isShown) {
    this.settings.showsBookkeeping = isShown;
    this.fillPane(this.panes[2]);
    this.select(this.selection);
  }

  // ---- Selecting

  isCall(piece) {
    return piece.holes.length > 0 && /^\s*(call|jmp)/.test(this.unit.rows[piece.row].text);
  }

  // Where only a line is given, its most interesting piece is chosen too.
  select({ origin, piece, hole }, leadingPane) {
    const pieces = this.piecesOfLine.get(origin) ?? [];
    piece ??=
      pieces.find((each) => this.isCall(each)) ??
      pieces.find((each) => each.holes.length) ??
      pieces[0];
    this.selection = { origin, piece, hole: hole ?? piece?.holes[0] };
    const hadFocus = this.inspector.contains(document.activeElement);
    fill(
      this.inspector,
      drawInspector(this.unit, this.selection, pieces, (choice) => this.select(choice)),
    );
    if (hadFocus)
      (this.inspector.querySelector("[aria-pressed=true]") ?? this.panes[0].list.element).focus();
    for (const pane of this.panes) {
      if (pane === leadingPane) pane.list.update();
      else this.revealSelection(pane.list);
    }
  }

  revealSelection(list) {
    const { items } = list,
      { piece } = this.selection;
    let index = piece ? items.findIndex((item) => item.piece === piece) : -1;
    if (index < 0) index = items.findIndex((item) => this.isMarked(item));
    if (index < 0) return list.update();
    let first = index,
      last = index;
    while (first > 0 && this.isMarked(items[first - 1])) first--;
    while (last + 1 < items.length && this.isMarked(items[last + 1])) last++;
    list.centre(index, first, last);
  }

  choose(pane, item, event) {
    if (item.fold && isActivation(event)) {
      const { openFolds } = this.settings,
        { cursor } = pane.list;
      if (!openFolds.delete(item.fold)) openFolds.add(item.fold);
      this.fillPane(pane);
      pane.list.cursor = cursor;
    }
    this.select({ origin: item.origin, piece: item.piece }, pane);
  }

  takeKey(pane, event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.shiftKey) return;
    event.preventDefault();
    const open = this.panes.filter(
      (each) => each === pane || !each.element.classList.contains("narrowed"),
    );
    open[open.indexOf(pane) + step]?.list.element.focus();
  }

  // For the other views. `place` has a unit and a piece, or else an origin.
  goTo({ unit, piece, origin }) {
    unit ??= build.units.find((each) => each.sources.includes(parseInt(origin)));
    if (unit !== this.unit) this.showUnit(unit);
    this.select({ origin: origin ?? unit.rows[piece.row].origin, piece });
  }
}

const showInJourney = (place) => openView("journey").goTo(place);

// A button that leads to the line which made a piece, or nothing if there is none.
function drawSourceButton(found) {
  const origin = found?.unit.rows[found.piece.row].origin;
  return (
    origin &&
    make("button", { onclick: () => showInJourney(found) }, make("code", showOrigin(origin)))
  );
}
