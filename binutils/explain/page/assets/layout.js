// The picture of the link: input sections merge into output sections, and those into segments.

const layoutCells = (name, address, size) => [
  make("span.name", name),
  make("span.faint.hint", address),
  make("span.size", showSize(size)),
];

// Adds a box to the bottom of those that flow into `target`.
function pour(box, target) {
  Object.assign(box, { target, rank: target.rows });
  target.rows += box.rows;
}

function segmentBox(segment) {
  const access = showAccess(segment.flags);
  const kind = segmentKind(segment);
  const zeros = segment.size - segment.fileSize;
  return {
    segment,
    kind,
    rows: 0,
    cells: layoutCells(`${access} ${kind}`, segment.address, segment.size),
    remark: () => [
      `The kernel maps ${plural(segment.fileSize, "byte")} of the file at ${segment.address} with access ${access}`,
      zeros ? `, and adds ${plural(zeros, "zero byte")}.` : ".",
      drawLinks({ address: BigInt(segment.address) }, "layout"),
    ],
  };
}

function outputBox(section) {
  return {
    section,
    kind: sectionKind(section),
    rows: 0,
    cells: layoutCells(section.name, section.address, section.size),
    remark: (box) => [
      `${section.name} is ${plural(section.size, "byte")} at ${section.address}: `,
      `${sectionPurpose(section.name)}.`,
      build.modules.length > 0 && !box.sources.length && " The linker made it.",
      drawLinks({ address: BigInt(section.address) }, "layout"),
    ],
  };
}

function inputBox(file, placements, output) {
  const [first] = placements,
    size = placements.reduce((sum, each) => sum + each.size, 0);
  const name =
    placements.length > 1 ? `${first.output} (${placements.length} sections)` : first.name;
  return {
    output,
    address: BigInt(first.address),
    kind: output.kind,
    rows: 1,
    cells: layoutCells(name, first.address, size),
    placements,
    remark: () => [
      `${name} of ${file}: ${plural(size, "byte")}, placed in ${first.output} from ${first.address}.`,
      drawLinks({ address: BigInt(first.address) }, "layout"),
    ],
  };
}

// The members of a system archive, of which there may be hundreds, count as one file.
function inputEntries(outputs) {
  const files = new Map();
  for (const module of build.modules) {
    for (const placement of module.placements.filter((each) => outputs.has(each.output))) {
      const file = obtain(
        files,
        (module.isSystem && module.archive) || module.name,
        () => new Map(),
      );
      obtain(file, placement.output, () => []).push(placement);
    }
  }
  return [...files].flatMap(([file, groups]) => [
    { heading: file },
    ...[...groups].map(([output, placements]) => inputBox(file, placements, outputs.get(output))),
  ]);
}

function layoutColumns() {
  const byAddress = (a, b) => Number(BigInt(a.address) - BigInt(b.address));
  const sections = program.sections
    .filter((section) => section.flags & SECTION_LOADED && section.size)
    .sort(byAddress);
  const outputs = new Map(sections.map((section) => [section.name, outputBox(section)]));
  const inputs = inputEntries(outputs);
  for (const box of inputs.filter((entry) => !entry.heading).sort(byAddress)) pour(box, box.output);

  const segments = program.segments
    .filter((segment) => segment.type === SEGMENT_LOADED)
    .map(segmentBox);
  for (const box of outputs.values()) {
    box.rows ||= 1;
    const home = segments.findLast(({ segment }) => byAddress(segment, box.section) <= 0);
    if (home) pour(box, home);
  }
  for (const box of segments) box.rows ||= 1;
  return [
    { title: "Input sections", entries: inputs },
    { title: "Output sections", entries: [...outputs.values()] },
    { title: "Segments", entries: segments },
  ].filter((column) => column.entries.length); // a ready-made program has no inputs
}

class LayoutView {
  constructor(element) {
    const remark = make(
      "p.remark.card",
      { "aria-live": "polite" },
      "Choose a box to follow it. The sizes are not to scale.",
    );
    this.flow = new Flow(layoutColumns(), "band", remark);
    fill(
      element,
      make(
        "p.lead",
        "The linker lays sections of a kind end to end. Those with the same access share a segment.",
      ),
      make("div.card.scrolls", this.flow.element),
      remark,
    );
  }

  static leadsTo = (place) => findSection(place.address);

  goTo({ address }) {
    const isInside = (each) =>
      address >= BigInt(each.address) && address < BigInt(each.address) + BigInt(each.size);
    const { boxes } = this.flow;
    const output = boxes.find((box) => box.section === findSection(address));
    this.flow.reveal(output?.sources.find((box) => box.placements.some(isInside)) ?? output);
  }

  focus() {
    this.flow.focus();
  }

  save() {
    return String(this.flow.boxes.indexOf(this.flow.chosen));
  }

  restore(text) {
    this.flow.reveal(this.flow.boxes[Number(text)]);
  }
}
