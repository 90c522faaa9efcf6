// A call into a library, followed to the end: the stub, the word, the relocation and the definition.

const LINK_COLOURS = {
  code: "code",
  stub: "stack",
  word: "data",
  copy: "data",
  relocation: "header",
};

const addressOfImport = (found) => found && BigInt(found.stub ?? found.word);

function findImport({ name, address, holder }) {
  const isAt = (each) =>
    [each.word, each.stub, ...each.users].some((own) => own && BigInt(own) === address);
  return (
    (address !== undefined && build.imports.find(isAt)) ||
    build.imports.find((each) => each.name === name || `${each.name}@plt` === holder)
  );
}

// The code leads to its lines of source, and each other link to its bytes.
function drawWaysOut(found, { title, address }) {
  const MOST_LINES = 6;
  if (title === "code") {
    const places = found.users.map((user) => completePlace({ address: BigInt(user) }));
    const lines = new Map(places.filter((each) => each.origin).map((each) => [each.origin, each]));
    if (lines.size)
      return [...lines]
        .slice(0, MOST_LINES)
        .map(([origin, place]) => drawLink("journey", place, showOrigin(origin)));
  }
  const place = address && { address: BigInt(address) };
  if (!place) return null;
  return BytesView.leadsTo(place)
    ? drawLink("bytes", place, "File bytes")
    : !build.space.isLive && drawLink("space", place, "Address space");
}

class CallsView {
  constructor(element) {
    // Those of the start-up code come last.
    const isOwn = (each) => each.users.some((user) => findPiece(BigInt(user)));
    const interest = new Map(
      build.imports.map((each) => [each, 2 * isOwn(each) + Boolean(each.stub && each.library)]),
    );
    this.imports = build.imports.toSorted((a, b) => interest.get(b) - interest.get(a));
    this.list = new List("Names", {
      draw: ({ name }) => make("div.row", ` ${name}`),
      decorate: (row, each) => row.classList.toggle("marked", each === this.chosen),
      choose: (each) => this.choose(each),
    });
    this.chain = make("ol.chain.card.scrolls", { tabindex: 0, "aria-live": "polite" });
    fill(
      element,
      make(
        "p.lead.hint",
        "The linker cannot know where a library will be, so it leaves a chain for the loader to complete.",
      ),
      make("div.calls", make("section.pane.card", this.list.element), this.chain),
    );
    this.list.setItems(this.imports);
    this.choose(this.imports.find((each) => each.name === "printf") ?? this.imports[0]);
  }

  choose(found) {
    this.chosen = found;
    this.list.reveal(this.imports.indexOf(found));
    fill(
      this.chain,
      found.chain.map((link) =>
        make(
          `li.kind-${LINK_COLOURS[link.title] ?? "library"}`,
          make("h3", link.title),
          make(
            "div",
            make("code", link.fact),
            make("p", link.explanation, make("span.links", drawWaysOut(found, link))),
          ),
        ),
      ),
    );
  }

  static leadsTo = findImport;

  goTo(place) {
    this.choose(findImport(place));
  }

  focus() {
    this.list.element.focus();
  }

  save() {
    return String(this.imports.indexOf(this.chosen));
  }

  restore(text) {
    if (this.imports[Number(text)]) this.choose(this.imports[Number(text)]);
  }
}
