// The box in the header, which finds a function, a variable or a line by its name.

// Each is {name, what, where, place()}. The user's own come first.
const searchEntries = once(() => {
  const entries = build.units.flatMap((unit) =>
    unit.declarations.map((declared) => {
      const { name, localTo, isFunction, origin } = declared;
      const what = isFunction ? "function" : "variable";
      return {
        name,
        localTo,
        what: localTo ? `in ${localTo}` : what,
        where: showOrigin(origin),
        place: () => placeOfDeclaration(unit, declared),
      };
    }),
  );
  const known = new Set(entries.filter((entry) => !entry.localTo).map((entry) => entry.name));
  const addNew = (more) => {
    const fresh = more.filter((entry) => !known.has(entry.name));
    for (const entry of fresh) {
      known.add(entry.name);
      entries.push(entry);
    }
  };
  addNew(
    build.imports.map(({ name, library }) => ({
      name,
      what: "from a library",
      where: library,
      view: "calls",
      place: () => ({ name }),
    })),
  );
  for (const what of ["symbol", "reference"])
    addNew(
      allSymbols
        .filter((symbol) => Boolean(symbol.isDefined) === (what === "symbol"))
        .map((symbol) => ({
          name: symbol.name,
          what,
          where: symbol.module,
          place: () => placeOfSymbol(symbol),
        })),
    );
  addNew(
    (build.space?.names ?? [])
      .filter((each) => each.address && !/@(plt|got)$/.test(each.name))
      .map(({ name, file, address }) => ({
        name,
        what: "symbol",
        where: file,
        place: () => ({ name, address: BigInt(address) }),
      })),
  );
  // A ready-made program has variables too.
  for (const frame of build.units.length ? [] : build.frames)
    for (const { name } of [...frame.slots, ...frame.lodgers].filter((each) => each.name))
      entries.push({
        name,
        localTo: frame.name,
        what: `in ${frame.name}`,
        place: () => ({ frame, variable: name }),
      });
  return entries;
});

// The whole name is the best match, and then its start.
function findEntries(text) {
  const origin = readOrigin(text);
  if (origin) return [{ name: showOrigin(origin), what: "line", place: () => ({ origin }) }];
  const wanted = text.toLowerCase();
  const badness = ({ name, localTo }) =>
    4 * (name !== text) + 2 * !name.toLowerCase().startsWith(wanted) + Boolean(localTo);
  return searchEntries()
    .filter((entry) => entry.name.toLowerCase().includes(wanted))
    .sort((a, b) => badness(a) - badness(b));
}

class Search {
  constructor(element) {
    this.list = new List("Matches", {
      draw: ({ name, what, where }) =>
        make("div.row", make("b", ` ${name}`), make("span.faint", `  ${what}  ${where ?? ""}`)),
      decorate: (row) => row.classList.toggle("marked", row.classList.contains("cursor")),
      choose: (entry, event) => isActivation(event) && this.open(entry),
    });
    this.list.element.tabIndex = -1;
    this.nothing = make("p.faint", "Nothing has that name.");
    this.results = make(
      "div.results.card",
      { hidden: "", onmousedown: (event) => event.preventDefault() },
      this.list.element,
      this.nothing,
    );
    this.input = make("input", {
      type: "search",
      placeholder: "Find (/)",
      "aria-label": "Find a function, a variable or a line",
      "aria-controls": (this.list.element.id = "matches"),
      oninput: () => this.show(),
      onfocus: () => this.show(),
      onblur: () => (this.results.hidden = true),
      onkeydown: (event) => {
        if (/^(Enter|ArrowUp|ArrowDown|PageUp|PageDown)$/.test(event.key)) this.list.takeKey(event);
      },
    });
    fill(element, this.input, this.results);
  }

  show() {
    const text = this.input.value.trim();
    const entries = text ? findEntries(text) : [];
    this.results.hidden = !text;
    this.nothing.hidden = entries.length > 0;
    this.list.setItems(entries);
    this.list.centre(0);
  }

  open(entry) {
    const place = completePlace(entry.place());
    const best = [entry.view, "journey", "frames", "symbols"].find((name) =>
      findView(name)?.leadsTo(place),
    );
    this.input.blur();
    follow(best ?? "space", place);
  }
}
