// The tabs, the settings and the keys that work everywhere. A view is made when first opened.

// A view's `make` gives an object with focus(), and where they make sense goTo(place), save() and
// restore(text). leadsTo(place) says whether it has anything to show of a place: see links.js.
const viewOf = (Kind) => ({ make: (element) => new Kind(element), leadsTo: Kind.leadsTo });

const views = [
  { name: "journey", title: "Journey", exists: build.units.length, ...viewOf(Journey) },
  { name: "symbols", title: "Symbols", exists: build.modules.length, ...viewOf(SymbolsView) },
  { name: "layout", title: "Layout", exists: program, ...viewOf(LayoutView) },
  { name: "bytes", title: "File bytes", exists: build.files.length, ...viewOf(BytesView) },
  {
    name: "space",
    title: "Address space",
    exists: build.space,
    make: makeSpaceView,
    leadsTo: (place) => place.address !== undefined && !build.space.isLive,
  },
  { name: "commands", title: "Commands", exists: build.steps.length, make: makeCommandsView },
  { name: "frames", title: "Frames", exists: build.frames.length, ...viewOf(FramesView) },
  { name: "calls", title: "Calls", exists: build.imports.length, ...viewOf(CallsView) },
].filter((view) => view.exists);

const findView = (name) => views.find((view) => view.name === name);
const currentView = () => views.find((view) => !view.element.hidden);

// Returns whatever the view's `make` did.
function openView(name) {
  for (const view of views) {
    view.element.hidden = view.name !== name;
    view.tab.ariaSelected = view.name === name;
    view.tab.tabIndex = view.name === name ? 0 : -1;
  }
  const view = findView(name);
  view.instance ??= view.make(view.element);
  if (view.pending !== undefined && view.pending !== view.instance.save?.())
    view.instance.restore?.(view.pending);
  view.pending = undefined;
  return view.instance;
}

function makeTab(view, index) {
  const takeKey = (event) => {
    const next = views[index + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    next?.tab.focus();
    next?.tab.click();
  };
  view.element = make("div.view", {
    id: `view-${view.name}`,
    role: "tabpanel",
    "aria-label": view.title,
  });
  view.tab = make(
    "button",
    {
      id: `tab-${view.name}`,
      role: "tab",
      title: `${view.title} (${index + 1})`,
      onclick: () => view !== currentView() && travel(() => openView(view.name)),
      onkeydown: takeKey,
    },
    view.title,
  );
}

function setTextSize(pixels) {
  const SMALLEST = 10,
    LARGEST = 32;
  document.documentElement.style.fontSize = `${clamp(pixels, SMALLEST, LARGEST)}px`;
}

function changeTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const larger = () => setTextSize(remInPixels() + 2),
  smaller = () => setTextSize(remInPixels() - 2);

const SHORTCUTS = {
  "+": larger,
  "=": larger,
  "-": smaller,
  t: changeTheme,
  c: () => findView("journey")?.instance?.inspector.folder.click(),
  m: () => messages?.folder.click(),
  "/": () => (search.input.focus(), search.input.select()),
};

function takeShortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") {
    event.preventDefault(); // which would empty the box
    event.target.blur?.();
    currentView().instance.focus();
    return;
  }
  if (event.target.matches("input[type=search], select")) return;
  const view = views[Number(event.key) - 1];
  view?.tab.click();
  view?.instance.focus();
  if (Object.hasOwn(SHORTCUTS, event.key)) {
    event.preventDefault();
    SHORTCUTS[event.key]();
  }
}

const search = new Search(document.getElementById("search"));
const messages = problems.length ? new Messages() : undefined;

document.title = `${build.title} \u00b7 mini-explain`;
fill(document.getElementById("title"), build.title);
views.forEach(makeTab);
fill(
  document.getElementById("tabs"),
  views.map((view) => view.tab),
);
fill(
  document.getElementById("views"),
  messages?.element,
  views.map((view) => view.element),
);
document.getElementById("smaller").onclick = smaller;
document.getElementById("larger").onclick = larger;
document.getElementById("theme").onclick = changeTheme;
document.onkeydown = takeShortcut;
startHistory();
