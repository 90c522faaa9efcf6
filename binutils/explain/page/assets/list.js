// A scrolling list that makes elements only for the rows in sight, so that its length costs
// nothing. To the keyboard and to screen readers it is one list box.

const SPARE_ROWS = 8;
let listCount = 0;

class List {
  // draw(item) gives a row's element, decorate(element, item) sets whatever depends on the
  // selection, and choose(item, event) hears of clicks and of the cursor's moves.
  constructor(label, { draw, decorate, choose }) {
    Object.assign(this, { draw, decorate, choose, items: [], cursor: -1, first: 0, end: 0 });
    this.id = `list-${listCount++}`;
    this.window = make("div");
    this.element = make(
      "div.list",
      {
        role: "listbox",
        tabindex: 0,
        "aria-label": label,
        onscroll: () => this.update(),
        onkeydown: (event) => this.takeKey(event),
        onclick: (event) => this.takeClick(event),
      },
      this.window,
    );
    new ResizeObserver(() => this.takeNewSize()).observe(this.element);
  }

  setItems(items) {
    this.items = items;
    this.cursor = -1;
    this.window.style.minWidth = "";
    this.window.style.height = `${items.length * ROW_REM}rem`;
    this.update(true);
  }

  // In rows, which need not be whole.
  sight() {
    const rowHeight = ROW_REM * remInPixels();
    return {
      top: this.element.scrollTop / rowHeight,
      height: this.element.clientHeight / rowHeight,
    };
  }

  update(isForced) {
    // Were the list to narrow as a long row leaves, it would scroll back by itself.
    if (this.element.scrollLeft)
      this.window.style.minWidth = `max(100%, ${this.element.scrollLeft + this.element.clientWidth}px)`;
    const { top, height } = this.sight();
    const end = Math.min(Math.ceil(top + height) + SPARE_ROWS, this.items.length);
    const first = clamp(Math.floor(top) - SPARE_ROWS, 0, end);
    if (isForced || first !== this.first || end !== this.end) this.show(first, end, isForced);
    [...this.window.children].forEach((element, offset) => {
      element.classList.toggle("cursor", first + offset === this.cursor);
      element.ariaSelected = first + offset === this.cursor;
      this.decorate(element, this.items[first + offset]);
    });
    this.element.setAttribute("aria-activedescendant", `${this.id}-${this.cursor}`);
  }

  // A row that stays in range keeps its element, or a click that had begun on it would be lost.
  show(first, end, isForced) {
    const drawRows = (from, to) =>
      this.items
        .slice(from, to)
        .map((item, offset) =>
          Object.assign(this.draw(item), { id: `${this.id}-${from + offset}`, role: "option" }),
        );
    const keptFirst = isForced ? first : clamp(this.first, first, end);
    const keptEnd = isForced ? first : clamp(this.end, keptFirst, end);
    [...this.window.children].forEach((element, offset) => {
      if (this.first + offset < keptFirst || this.first + offset >= keptEnd) element.remove();
    });
    this.window.prepend(...drawRows(first, keptFirst));
    this.window.append(...drawRows(keptEnd, end));
    this.window.style.paddingTop = `${first * ROW_REM}rem`;
    Object.assign(this, { first, end });
  }

  scrollTo(row) {
    this.element.scrollTop = row * ROW_REM * remInPixels();
    this.update();
  }

  // Puts the cursor on a row, and centres the run of rows around it, or that row if they are many.
  centre(index, first = index, last = index) {
    const { height } = this.sight();
    if (last - first + 1 > height) first = last = index;
    this.cursor = index;
    this.scrollTo(Math.round((first + last + 1 - height) / 2));
  }

  // The same for one row, but nothing moves if it is in sight already.
  reveal(index) {
    const { top, height } = this.sight();
    if (index < top || index + 1 > top + height) return this.centre(index);
    this.cursor = index;
    this.update();
  }

  // A new size of text or of window must not lose the place.
  takeNewSize() {
    if (this.cursor >= 0 && this.element.clientHeight) this.reveal(this.cursor);
    else this.update();
  }

  takeClick(event) {
    const offset = [...this.window.children].indexOf(event.target.closest(".row"));
    if (offset < 0) return;
    this.cursor = this.first + offset;
    this.choose(this.items[this.cursor], event);
  }

  takeKey(event) {
    const sideways = event.shiftKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (sideways) {
      event.preventDefault();
      event.stopPropagation();
      this.element.scrollLeft += (sideways * this.element.clientWidth) / 2;
      return;
    }
    const { top, height } = this.sight();
    const page = Math.max(Math.floor(height) - 1, 1);
    const step = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
      Enter: 0,
      " ": 0,
    }[event.key];
    if (step === undefined || !this.items.length) return;
    event.preventDefault();
    this.cursor = clamp(this.cursor + step, 0, this.items.length - 1);
    this.scrollTo(clamp(top, this.cursor + 1 - height, this.cursor));
    this.choose(this.items[this.cursor], event);
  }
}

const isActivation = (event) =>
  event.type === "click" || event.key === "Enter" || event.key === " ";
