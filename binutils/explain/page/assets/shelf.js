// Panes side by side, each of which folds to a strip when its heading is chosen. On a projector there
// is no room for all, so rather than squeeze them, those that were opened longest ago fold too.

const STRIP_REM = 2.4; // a folded pane and the gap beside it

// A pane is {title, className, body, width, rank, focus()}: it needs `width` rem to be of use, and
// the lowest ranks are open at first. This gives it an element and a heading.
function makeFoldingPane(pane) {
  pane.heading = make("button", pane.title);
  pane.element = make("section.pane.card", make("h2", pane.heading), pane.body);
  if (pane.className) pane.element.classList.add(pane.className);
  return pane;
}

class Shelf {
  // `favourite` is a pane that stays open while the others take turns.
  constructor(className, panes, favourite) {
    Object.assign(this, { panes, favourite, wanted: panes.toSorted((a, b) => a.rank - b.rank) });
    this.element = make(
      `div.shelf.${className}`,
      panes.map((pane) => pane.element),
    );
    for (const pane of panes) {
      pane.heading.onclick = () => (pane.isOpen ? this.fold(pane) : this.open(pane));
      pane.element.addEventListener("focusin", (event) => {
        if (event.target !== pane.heading) this.prefer(pane);
      });
    }
    new ResizeObserver(() => this.arrange()).observe(this.element);
  }

  arrange() {
    if (!this.element.clientWidth) return;
    let room = this.element.clientWidth / remInPixels() - this.panes.length * STRIP_REM;
    let isFirst = true;
    for (const pane of this.wanted) {
      const need = pane.width + 0.5 - STRIP_REM;
      pane.isOpen = !pane.isFolded && (isFirst || need <= room);
      if (pane.isOpen) [room, isFirst] = [room - need, false];
      pane.element.classList.toggle("narrowed", !pane.isOpen);
      pane.heading.ariaExpanded = pane.isOpen;
    }
  }

  prefer(pane) {
    this.wanted = [...new Set([pane, this.favourite ?? pane, ...this.wanted])];
  }

  open(pane) {
    pane.isFolded = false;
    this.prefer(pane);
    this.arrange();
  }

  fold(pane) {
    pane.isFolded = true;
    this.arrange();
  }

  focus() {
    this.wanted.find((pane) => pane.isOpen)?.focus();
  }

  // The arrows pass over a pane that the user folded, and open one that only lacked room.
  takeKey(pane, event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const stops = this.panes.filter((each) => each === pane || !each.isFolded);
    const next = stops[stops.indexOf(pane) + step];
    if (!next) return;
    this.open(next);
    next.focus();
  }
}

// A button that folds a box down to its first line.
function makeFolder(box, what, isOpen = true) {
  const set = (opens) => {
    box.classList.toggle("folded", !opens);
    button.ariaExpanded = opens;
    fill(button, opens ? "\u25be" : "\u25b8");
  };
  const title = `Fold or open ${what}`;
  const button = make("button.folder", {
    title,
    "aria-label": title,
    onclick: () => set(box.classList.contains("folded")),
  });
  set(isOpen);
  return button;
}
