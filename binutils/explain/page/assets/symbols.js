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
  if (symbol.isShared)
    return `${symbol.name} is in the shared library ${symbol.module}, so the loader finds its address.`;
  const scope = symbol.isGlobal ? "" : ", which other files cannot name";
  return (
    `${symbol.name} is ${letterFacts(symbol)[1]}${scope}. It comes from ${symbol.module}` +
    `${symbol.section ? `, at ${symbolPlace(symbol)}` : ""}${symbol.address ? `, and ends up at ${symbol.address}` : ""}.`
  );
}

function definitionBox(symbol) {
  return {
    kind: symbolKind(symbol),
    cells: [
      make("span.letter", symbol.letter),
      make("span.name", symbol.name),
      make("span.faint", symbolPlace(symbol)),
      make("span.size", symbol.address ?? (symbol.isShared ? "at run time" : "")),
    ],
    remark: () => [
      describeDefinition(symbol),
      " ",
      symbol.address && drawSourceButton(findPiece(BigInt(symbol.address))),
    ],
  };
}

// After a failed link we cannot tell which members of archives it took, so only the linker's own
// word makes a reference an error.
function explainUnjoined(symbol) {
  const link = build.steps.at(-1);
  if (link.messages.includes(`'${symbol.name}'`))
    return ["missing", "undefined", "The linker found no definition."];
  if (!program)
    return ["other", "not settled", "The build stopped before a definition was chosen."];
  return symbol.letter === "U"
    ? ["other", "not settled", "It is left for the loader, if it is used at all."]
    : ["other", "weak", "It is a weak reference, so it may stay undefined and is then 0."];
}

function referenceBox(symbol, target) {
  const { definition } = symbol;
  const [kind, note, sentence] = definition
    ? [symbolKind(definition), definition.module, describeDefinition(definition)]
    : explainUnjoined(symbol);
  const verb = symbol.isDefined ? "has a definition, which another overrides, of" : "needs";
  return {
    kind,
    target,
    cells: [
      make("span.letter", symbol.letter),
      make("span.name", symbol.name),
      make("span.faint", note),
    ],
    remark: () => `${symbol.module} ${verb} ${symbol.name}. ${sentence}`,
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

function makeSymbolsView(element) {
  const all = build.modules
    .toSorted((a, b) => Boolean(a.isSystem) - Boolean(b.isSystem))
    .flatMap((module) => module.symbols);
  const diagram = make("div.card.scrolls"),
    remark = make("p.remark.card", { "aria-live": "polite" });
  const show = (filter) => {
    const matches = all.filter((symbol) => symbol.name.includes(filter));
    fill(diagram, new Flow(symbolColumns(matches.slice(0, MOST_SYMBOLS)), "line", remark).element);
    fill(
      remark,
      matches.length > MOST_SYMBOLS
        ? `These are the first ${MOST_SYMBOLS} of ${plural(matches.length, "symbol")}. Type part of a name to find others.`
        : "Choose a symbol. The letters are nm's: U undefined, T code, D data, B zeroed, R read-only; lower case is local.",
    );
  };
  fill(
    element,
    make(
      "div.toolbar",
      make("p.lead", "The linker's first job is to join every reference to one definition."),
      make("input", {
        type: "search",
        placeholder: "Find a name",
        "aria-label": "Find a name",
        oninput: (event) => show(event.target.value),
      }),
    ),
    diagram,
    remark,
  );
  show("");
}
