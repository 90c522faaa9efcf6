// Links between the views. Each passes on a *place*: whatever is known of a thing, out of
//
//     origin         a line of source          name       a symbol
//     unit, piece    the bytes of a statement  holder     the symbol that those bytes are part of
//     address        in the program            frame, variable
//
// completePlace works out the rest, and each view says whether it has anything to show of that.

const objectOf = (unit) => unit && build.steps[unit.steps.at(-1)].output;

function completePlace(known) {
  const place = { ...known };
  if (place.piece && hasAddress(place.piece)) place.address ??= BigInt(place.piece.address);
  if (place.address !== undefined) {
    if (!place.piece) Object.assign(place, findPiece(place.address));
    if (!build.space.isLive)
      place.holder = build.space.symbols.findLast((each) => holds(each, place.address))?.name;
    place.frame ??= build.frames.find((frame) =>
      frame.code.some((each) => holds(each, place.address)),
    );
  }
  if (place.piece) place.origin ??= place.unit.rows[place.piece.row].origin;
  return place;
}

function placeOfSymbol({ name, module, address, section, offset, isDefined, isShared }) {
  const unit = build.units.find((each) => objectOf(each) === module);
  const piece = unit?.pieces.find((each) =>
    isDefined
      ? each.section === section && each.offset === offset
      : each.holes.some((hole) => hole.symbol === name),
  );
  const declared = unit?.declarations.find((each) => !each.localTo && each.name === name);
  const place = { name, unit, piece, origin: isDefined ? declared?.origin : undefined };
  if (address) place.address = BigInt(address);
  else if (isShared) place.address = addressOfImport(findImport(place));
  return place;
}

function placeOfDeclaration(unit, { name, localTo, origin }) {
  const own = allSymbols.filter((each) => each.module === objectOf(unit) && each.isDefined);
  const symbol = localTo
    ? own.find(
        (each) =>
          each.name.startsWith(`${name}.`) && completePlace(placeOfSymbol(each)).origin === origin,
      )
    : own.find((each) => each.name === name);
  if (symbol)
    return { ...placeOfSymbol(symbol.definition ?? symbol), unit, piece: undefined, origin };
  const owner = localTo && own.find((each) => each.name === localTo && each.address);
  const frame = owner && completePlace({ address: BigInt(owner.address) }).frame;
  return { unit, origin, frame, variable: name };
}

// Opens a view at a place, as a step that Back will undo.
function follow(name, place) {
  travel(() => {
    const view = openView(name);
    view.goTo(place);
    view.focus();
  });
}

const drawLink = (name, place, label) =>
  make("button.link", { "data-view": name, onclick: () => follow(name, place) }, label);

// A link to each view but `here` that has something to show.
function drawLinks(known, here) {
  const place = completePlace(known);
  return make(
    "span.links",
    views.map(({ name, title, leadsTo }) => {
      const answer = name !== here && leadsTo?.(place);
      return answer && drawLink(name, place, name === "journey" ? answer : title);
    }),
  );
}
