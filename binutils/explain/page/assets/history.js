// The page's state lives in its address, so that Back, reload and a copied link all keep it:
//
//     build.html#bytes?journey=0_0:12_31&bytes=0_4160&size=24
//
// Before the question mark is the view that is open, or a line such as main.c:12. After it is what
// each view saved, and the settings.

function describeState() {
  const { fontSize, colorScheme } = document.documentElement.style;
  const state = new URLSearchParams();
  for (const view of views) {
    const saved = view.pending ?? view.instance?.save?.();
    if (saved) state.set(view.name, saved);
  }
  if (fontSize) state.set("size", parseInt(fontSize));
  if (colorScheme) state.set("theme", colorScheme);
  return `#${currentView().name}?${state}`;
}

function saveState() {
  const state = describeState();
  if (state !== location.hash) history.replaceState(null, "", state);
}

// Browsers refuse to change the address as fast as a key repeats.
let saveTimer;
function saveStateSoon() {
  const PAUSE_MS = 350;
  if (!saveTimer) saveState();
  clearTimeout(saveTimer);
  saveTimer = setTimeout(() => ((saveTimer = undefined), saveState()), PAUSE_MS);
}

function travel(move) {
  saveState();
  move();
  history.pushState(null, "", describeState());
}

function decodeFragment(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a lone % stands for itself
  }
}

// Going back must not shrink the text, so the settings are read only when the page is loaded.
function loadState(withSettings) {
  const [, head, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const state = new URLSearchParams(query);
  if (withSettings && Number(state.get("size"))) setTextSize(Number(state.get("size")));
  if (withSettings && ["light", "dark"].includes(state.get("theme")))
    document.documentElement.style.colorScheme = state.get("theme");
  for (const view of views) view.pending = state.get(view.name) ?? view.pending;
  const where = decodeFragment(head),
    origin = readOrigin(where);
  const view = openView((findView(origin ? "journey" : where) ?? views[0]).name);
  if (origin) view.goTo({ origin });
  view.focus();
}

function startHistory() {
  loadState(true);
  window.onpopstate = () => loadState(false);
  for (const type of ["click", "keydown", "input", "change"])
    window.addEventListener(type, saveStateSoon);
}
