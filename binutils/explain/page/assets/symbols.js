// The symbol tables: what each file needs on the left, what each defines on the right, and a line
// from every reference to the definition that the linker chose.

const MOST_SYMBOLS = 1500;

const LETTERS = {
  t: ["code", "a function"],
  w: ["code", "a weak symbol"],
  i: ["code", "a function that is picked at run time"],
  r: ["constants", "a constant"],
  d: ["data", "a variable"],
  v: ["data", "a weak variable"],
  b: ["data", "a variable that starts as zero"],
  c: ["data", "a common variable"],
};

const letterFacts = (symbol) => LETTERS[symbol.letter.toLowerCase()] ?? ["other", "a symbol"];
const symbolKind = (symbol) => (symbol.isShared ? "library" : letterFacts(symbol)[0]);
const symbolPlace = (symbol) => symbol.section && `${symbol.section}+${showHex(symbol.offset)}`;

function describeDefinition(symbol) {
  if (symbol.isShared && symbol.address)
    return `${symbol.name} is in the shared library ${symbol.module}, and the loader copies it to ${symbol.address} in the program.`;
  if (symbol.isShared)
    return `${symbol.name} is in the shared library ${symbol.module}, so the loader finds its address.`;
  const { reason } = build.modules.find((each) => each.name === symbol.module) ?? {};
  const scope = symbol.isGlobal ? "" : ", which other files cannot name";
  return (
    `${symbol.name} is ${symbol.isThreadLocal ? "a variable of which each thread has its own" : letterFacts(symbol)[1]}${scope}. It comes from ${symbol.module}` +
    `${symbol.section ? `, at ${symbolPlace(symbol)}` : ""}${symbol.address ? `, and ends up at ${symbol.address}` : ""}.` +
    (reason ? ` That member was taken for ${reason}.` : "")
  );
}

function definitionBox(symbol) {
  return {
    symbol,
    kind: symbolKind(symbol),
    cells: [
      make("span.letter", symbol.letter),
      make("span.name", symbol.name),
      make("span.faint.hint", symbolPlace(symbol)),
      make("span.size", symbol.address ?? (symbol.isShared ? "at run time" : "")),
    ],
    remark: () => [describeDefinition(symbol), drawLinks(placeOfSymbol(symbol), "symbols")],
  };
}

// After a failed link we cannot tell which members of archives it took, so only the linker's own
// word makes a reference an error.
function explainUnjoined(symbol) {
  const problem = findLinkProblem("undefined", symbol.name);
  if (problem)
    return ["missing", "undefined", `The linker found no definition. ${adviceOf(problem)}`];
  if (!program)
    return ["other", "not settled", "The build stopped before a definition was chosen."];
  return symbol.letter === "U"
    ? ["other", "not settled", "It is left for the loader, if it is used at all."]
    : ["other", "weak", "It is a weak reference, so it may stay undefined and is then 0."];
}

// Why a file's own definition is not the one that is used.
function explainLoser(symbol) {
  const { name, module, definition, isWeak, isCommon } = symbol;
  const problem = !isWeak && !isCommon && findLinkProblem("multiple definition", name);
  if (problem)
    return [
      "missing",
      "defined twice",
      `${module} and ${definition.module} both define ${name}, which is an error. ${adviceOf(problem)}`,
    ];
  let why = "is ignored, since another came first";
  if (isWeak) why = "is weak, so another overrides it";
  else if (isCommon) why = "is common, so it is merged with another";
  return [
    symbolKind(definition),
    definition.module,
    `The definition in ${module} ${why}. ${describeDefinition(definition)}`,
  ];
}

function explainReference(symbol) {
  const { definition } = symbol;
  const [kind, note, sentence] = definition
    ? [symbolKind(definition), definition.module, describeDefinition(definition)]
    : explainUnjoined(symbol);
  return [kind, note, `${symbol.module} needs ${symbol.name}. ${sentence}`];
}

function referenceBox(symbol, target) {
  const [kind, note, sentence] = symbol.isDefined ? explainLoser(symbol) : explainReference(symbol);
  const own = symbol.isDefined || !symbol.definition;
  return {
    symbol,
    kind,
    target,
    cells: [
      make("span.letter", symbol.letter),
      make("span.name", symbol.name),
      make("span.faint", note),
    ],
    remark: () => [sentence, drawLinks(placeOfSymbol(own ? symbol : symbol.definition), "symbols")],
  };
}

function moduleHeading(name) {
  const module = build.modules.find((each) => each.name === name);
  if (module?.reason) return { heading: name, note: `taken for ${module.reason}` };
  return { heading: name, note: module?.isSystem ? "the system's" : "" };
}

function symbolColumns(symbols) {
  const references = new Map(),
    definitions = new Map();
  const define = (symbol) =>
    obtain(
      obtain(definitions, symbol.module, () => new Map()),
      `${symbol.name} ${symbolPlace(symbol)}`,
      () => definitionBox(symbol),
    );
  const isChosen = (symbol) => symbol.isDefined && !symbol.definition;
  symbols.filter(isChosen).forEach(define);
  for (const symbol of symbols.filter((each) => !isChosen(each)))
    obtain(references, symbol.module, () => []).push(
      referenceBox(symbol, symbol.definition && define(symbol.definition)),
    );
  const entries = (groups) =>
    [...groups].flatMap(([name, boxes]) => [moduleHeading(name), ...boxes.values()]);
  return [
    { title: "References", entries: entries(references) },
    { title: "Definitions", entries: entries(definitions) },
  ];
}

const allSymbols = build.modules
  .toSorted((a, b) => Boolean(a.isSystem) - Boolean(b.isSystem))
  .flatMap((module) => module.symbols);

// A definition is better than a reference, and of namesakes the one at the place is best.
function findSymbol({ name, address, unit }) {
  const named = name ? allSymbols.filter((symbol) => isCalled(symbol.name, name)) : [];
  const defined = named.filter((symbol) => symbol.isDefined);
  return (
    defined.find((symbol) => symbol.address && BigInt(symbol.address) === address) ??
    defined.find((symbol) => symbol.module === objectOf(unit)) ??
    defined.find((symbol) => symbol.isGlobal) ??
    named[0]
  );
}

class SymbolsView {
  constructor(element) {
    this.diagram = make("div.card.scrolls");
    this.remark = make("p.remark.card", { "aria-live": "polite" });
    this.filter = make("input", {
      type: "search",
      placeholder: "Filter by name",
      "aria-label": "Filter by name",
      oninput: () => this.show(),
    });
    const lead = make("p.lead", "The linker joins every reference to one definition.");
    fill(element, make("div.toolbar", lead, this.filter), this.diagram, this.remark);
    this.show();
    this.flow.reveal(this.flow.boxes.find((box) => box.kind === "missing"));
  }

  show() {
    const matches = allSymbols.filter((symbol) => symbol.name.includes(this.filter.value));
    this.flow = new Flow(symbolColumns(matches.slice(0, MOST_SYMBOLS)), "line", this.remark);
    fill(this.diagram, this.flow.element);
    fill(
      this.remark,
      matches.length > MOST_SYMBOLS
        ? `These are the first ${MOST_SYMBOLS} of ${plural(matches.length, "symbol")}. Type part of a name to find others.`
        : "Choose a symbol. The letters are nm's: U undefined, T code, D data, B zeroed, R read-only; lower case is local.",
    );
  }

  reveal(symbol) {
    if (!symbol) return;
    const findBox = () => this.flow.boxes.find((box) => box.symbol === symbol);
    for (const filter of ["", symbol.name]) {
      if (findBox()) break;
      this.filter.value = filter;
      this.show();
    }
    this.flow.reveal(findBox());
  }

  static leadsTo = (place) => findSymbol(place) ?? findSymbol({ ...place, name: place.holder });

  goTo(place) {
    this.reveal(SymbolsView.leadsTo(place));
  }

  focus() {
    this.flow.focus();
  }

  save() {
    const { symbol } = this.flow.chosen ?? {};
    return String(
      allSymbols.findIndex((each) => each === symbol || (symbol && each.definition === symbol)),
    );
  }

  restore(text) {
    this.reveal(allSymbols[Number(text)]);
  }
}
