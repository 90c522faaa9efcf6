// The address space, with high addresses at the top, and a box that says what lies at an address.

const KERNEL_SPACE_START = 0xffff800000000000n,
  USER_SPACE_SIZE = build.space?.is32Bit ? 1n << 32n : 1n << 47n;

const rangeSize = (range) => BigInt(range.end) - BigInt(range.start);

// Sizes differ a billionfold, so a box's height follows the logarithm.
const boxHeight = (size) => `${clamp(Math.log2(Number(size)) / 6, 1.8, 3.6)}rem`;

function drawSpan(start, box) {
  return make("div.span", make("code.edge", start), box);
}

function drawGap(start, end) {
  const box = make("div.box.gap", make("span", "gap"), make("code", showSize(end - start)));
  box.style.minHeight = boxHeight((end - start) / 1024n + 1n);
  return drawSpan(showHex(start), box);
}

// A file does not say where these go.
function drawLaterRegions() {
  const isDynamic = program.sections.some((section) => section.name === ".dynamic");
  return [
    ["stack", "calls and local variables"],
    isDynamic && ["library", "the C library and the loader"],
    ["heap", "malloc's memory"],
  ]
    .filter(Boolean)
    .map(([kind, purpose]) => [
      drawSpan(
        "",
        make(
          `div.box.later.kind-${kind}`,
          make("b", kind),
          make("span.faint.contents", `${purpose}: placed when the program runs`),
        ),
      ),
      drawSpan("", make("div.box.gap", "\u00a0")),
    ]);
}

function drawRegion(region, onChoose) {
  region.box = make(
    `button.box.kind-${region.kind}`,
    { onclick: () => onChoose(region.start) },
    make("b", region.kind),
    make("span.contents", region.description),
    make("code", region.access),
    make("code", showSize(rangeSize(region))),
  );
  region.box.style.minHeight = boxHeight(rangeSize(region));
  return drawSpan(region.start, region.box);
}

// Dozens of mappings of libraries and files would push the program out of sight, so neighbours of
// those kinds form a run that can be folded. The runs and their regions go downwards.
function findRuns(regions) {
  const isForeign = (region) => ["library", "mapped", "kernel"].includes(region.kind);
  const runs = [];
  for (const region of regions.toReversed()) {
    const above = runs.at(-1)?.at(-1);
    if (above?.start === region.end && isForeign(above) && isForeign(region))
      runs.at(-1).push(region);
    else runs.push([region]);
  }
  return runs;
}

function drawRun(run, onChoose) {
  const spans = run.map((region) => drawRegion(region, onChoose));
  if (run.length === 1) return spans;
  const whole = { start: run.at(-1).start, end: run[0].end };
  const libraries = new Set(
    run
      .filter((region) => region.kind === "library")
      .map((region) => region.description.split(":")[0]),
  );
  const kind = libraries.size ? "library" : run[0].kind;
  const box = make(
    `div.box.kind-${kind}`,
    make("b", kind),
    make(
      "span.run.contents",
      plural(run.length, "mapping"),
      libraries.size > 0 && `, with ${[...libraries].join(", ")}`,
    ),
    make("code", showSize(rangeSize(whole))),
  );
  box.style.minHeight = boxHeight(rangeSize(whole));
  return make("details", make("summary", drawSpan(whole.start, box)), spans);
}

function drawChart(onChoose) {
  const { regions, isLive } = build.space;
  let top = isLive ? USER_SPACE_SIZE : BigInt(regions.at(-1)?.end ?? 0);
  const spans = [
    !isLive && drawLaterRegions(),
    make("div.span.top", make("code.edge", showHex(top))),
  ];
  for (const run of findRuns(regions)) {
    if (BigInt(run[0].end) < top) spans.push(drawGap(BigInt(run[0].end), top));
    spans.push(drawRun(run, onChoose));
    top = BigInt(run.at(-1).start);
  }
  const chart = make("div.chart.card.scrolls", spans, top > 0n && drawGap(0n, top));
  chart.style.setProperty("--edge", `${(regions.at(-1)?.end.length ?? 0) + 2}ch`);
  return chart;
}

function drawShares() {
  const totals = new Map();
  for (const region of build.space.regions)
    totals.set(region.kind, (totals.get(region.kind) ?? 0) + Number(rangeSize(region)));
  const sum = [...totals.values()].reduce((a, b) => a + b, 0);
  return [
    make(
      "div.shares",
      [...totals].map(([kind, size]) => make(`div.kind-${kind}`, { style: `flex: ${size}` })),
    ),
    make(
      "dl.legend",
      [...totals].map(([kind, size]) => [
        make(`dt.kind-${kind}`, kind),
        make("dd", `${showSize(size)}, ${((100 * size) / sum).toFixed(1)}%`),
      ]),
    ),
  ];
}

// The ranges are sorted so that the last match is the closest.
function drawLandmark(title, ranges, address) {
  const range = ranges.findLast((each) => holds(each, address));
  return (
    range && [
      make("dt", title),
      make(
        "dd",
        make("code", `${range.name}+${showHex(address - BigInt(range.start))}`),
        ` in ${range.file}`,
      ),
    ]
  );
}

function explainUnmapped(address) {
  if (address >= KERNEL_SPACE_START) return "the kernel's: no program may touch it.";
  return build.space.isLive
    ? "not mapped: touching it is a segmentation fault."
    : "in none of the file's segments.";
}

function drawAddress(address, name) {
  const { regions, sections, symbols, isLive } = build.space;
  const region = regions.find((each) => holds(each, address));
  if (!region) return make("p", `${showHex(address)} is ${explainUnmapped(address)}`);
  region.box.classList.add("lit");
  region.box.closest("details")?.setAttribute("open", "");
  region.box.scrollIntoView({ block: "nearest" });
  return [
    make(
      "dl",
      make("dt", "address"),
      make("dd", make("code", showHex(address))),
      make("dt", "region"),
      make(
        "dd",
        `${region.kind} (${region.access}), `,
        make("code", `${region.start} to ${region.end}`),
      ),
      drawLandmark("section", sections, address),
      drawLandmark("symbol", symbols, address),
    ),
    !isLive && drawLinks({ address, name }, "space"),
  ];
}

function drawNamed({ name, file, note, address }) {
  return make(
    "section",
    make("p", make("b", name), `, from ${file}`, note && `: ${note}`),
    address && drawAddress(BigInt(address), name.split("@")[0]),
  );
}

// A name wins over a number, since "add" is both. Every namesake is shown.
function explainAddress(text) {
  const MOST_NAMESAKES = 50;
  for (const region of build.space.regions) region.box.classList.remove("lit");
  const named = text ? build.space.names.filter((each) => isCalled(each.name, text)) : [];
  if (named.length)
    return [
      named.slice(0, MOST_NAMESAKES).map(drawNamed),
      named.length > MOST_NAMESAKES && make("p.faint", `and ${named.length - MOST_NAMESAKES} more`),
    ];
  if (/^(0x)?[\da-f]{1,16}$/i.test(text))
    return drawAddress(BigInt(`0x${text.replace(/^0x/i, "")}`));
  const local = build.frames.filter((frame) => findVariable(frame, text));
  if (local.length)
    return local
      .slice(0, MOST_NAMESAKES)
      .map((frame) =>
        make(
          "p",
          `${text} is local to ${frame.name}, so it has no fixed address. `,
          drawLink("frames", { frame, variable: text }, "See the frame"),
        ),
      );
  return make(
    "p.faint",
    text ? `No symbol is called ${text}.` : "Type an address in hexadecimal, or a name.",
  );
}

function makeSpaceView(element) {
  const { title, isMovable, share, symbols } = build.space;
  const answer = make("div", { id: "answer", "aria-live": "polite" });
  const ask = (text) => fill(answer, explainAddress((input.value = text).trim()));
  const input = make("input", {
    type: "search",
    id: "address",
    "aria-label": "Address or symbol",
    oninput: () => ask(input.value),
  });
  fill(
    element,
    make(
      "p.lead",
      `The address space of ${title}`,
      isMovable && ", counted from wherever it is loaded",
      ". The sizes are not to scale.",
    ),
    make(
      "div.space",
      drawChart(ask),
      make(
        "aside.card.scrolls",
        { tabindex: -1 },
        make("h2", "What lies at an address?"),
        input,
        answer,
        make("h2", "In use"),
        make("p", `${share}.`),
        drawShares(),
      ),
    ),
  );
  ask(symbols.find((symbol) => symbol.name === "main")?.start ?? "");
  return {
    goTo: ({ address }) => ask(showHex(address)),
    focus: () => element.querySelector("aside").focus(),
    save: () => input.value,
    restore: ask,
  };
}
