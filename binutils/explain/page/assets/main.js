// The tabs, the settings and the keys that work everywhere. A view is made when first opened.

const views = [
  {
    name: "journey",
    title: "Journey",
    exists: build.units.length,
    make: (element) => new Journey(element),
  },
  { name: "symbols", title: "Symbols", exists: build.modules.length, make: makeSymbolsView },
  { name: "layout", title: "Layout", exists: program, make: makeLayoutView },
  {
    name: "bytes",
    title: "File bytes",
    exists: build.files.length,
    make: (element) => new BytesView(element),
  },
  { name: "space", title: "Address space", exists: build.space, make: makeSpaceView },
  { name: "commands", title: "Commands", exists: build.steps.length, make: makeCommandsView },
].filter((view) => view.exists);

// Returns whatever the view's `make` did.
function openView(name) {
  for (const view of views) {
    view.element.hidden = view.name !== name;
    view.tab.ariaSelected = view.name === name;
    view.tab.tabIndex = view.name === name ? 0 : -1;
  }
  const view = views.find((each) => each.name === name);
  if (!view.element.hasChildNodes()) view.instance = view.make(view.element);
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
      onclick: () => openView(view.name),
      onkeydown: takeKey,
    },
    view.title,
  );
}

function changeTextSize(change) {
  const SMALLEST = 10,
    LARGEST = 32;
  document.documentElement.style.fontSize = `${clamp(remInPixels() + change, SMALLEST, LARGEST)}px`;
}

function changeTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const larger = () => changeTextSize(2),
  smaller = () => changeTextSize(-2);

function takeShortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.type === "search") return;
  const tab = views[Number(event.key) - 1]?.tab;
  tab?.focus();
  tab?.click();
  ({ "+": larger, "=": larger, "-": smaller, t: changeTheme })[event.key]?.();
}

// build.html#symbols opens a view, and build.html#main.c:12 a line.
function followFragment() {
  const fragment = decodeURIComponent(location.hash.slice(1));
  const [, path, line] = fragment.match(/^(.*):(\d+)$/) ?? [];
  const origin = findOrigin(path, Number(line));
  if (origin) showInJourney({ origin });
  else openView((views.find((view) => view.name === fragment) ?? views[0]).name);
}

document.title = `${build.title} \u00b7 mini-explain`;
fill(document.getElementById("title"), build.title);
views.forEach(makeTab);
fill(
  document.getElementById("tabs"),
  views.map((view) => view.tab),
);
fill(
  document.getElementById("views"),
  drawFailure(),
  views.map((view) => view.element),
);
document.getElementById("smaller").onclick = smaller;
document.getElementById("larger").onclick = larger;
document.getElementById("theme").onclick = changeTheme;
document.onkeydown = takeShortcut;
window.onhashchange = followFragment;
followFragment();
