// The body of a function that lists the words on the page which a reader cannot have whole: cut by
// the edge of a box or of the window, or broken across lines. A list of code may scroll both ways,
// and a few long things downwards; the rest must fit.
const faults = [];
const SLACK = 1;

function isCut(rectangle, element) {
  let scrollsDown = false;
  for (let box = element; box; box = box.parentElement) {
    if (box.matches(":is(.panes, .code) .list")) return false;
    scrollsDown ||= box.matches(".list, .scrolls:not(.chain)");
    if (getComputedStyle(box).overflow === "visible" && box !== document.body) continue;
    const edges = box.getBoundingClientRect();
    if (rectangle.left < edges.left - SLACK || rectangle.right > edges.right + SLACK) return true;
    if (
      !scrollsDown &&
      (rectangle.top < edges.top - SLACK || rectangle.bottom > edges.bottom + SLACK)
    )
      return true;
  }
  return false;
}

const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
for (let node; (node = walker.nextNode());) {
  // The page's title is the command, which may be of any length.
  if (!node.parentElement.checkVisibility() || node.parentElement.closest("h1")) continue;
  for (const word of node.data.matchAll(/\w+/g)) {
    const range = new Range();
    range.setStart(node, word.index);
    range.setEnd(node, word.index + word[0].length);
    const rectangles = [...range.getClientRects()];
    if (rectangles.length > 1) faults.push(`broken: ${word[0]}`);
    else if (rectangles.some((each) => isCut(each, node.parentElement)))
      faults.push(`cut: ${word[0]}`);
  }
}
for (const list of document.querySelectorAll(".list"))
  if (
    list.checkVisibility() &&
    !list.closest(".results") &&
    list.clientHeight < 4 * list.querySelector(".row")?.offsetHeight
  )
    faults.push(`too low: ${list.ariaLabel}`);
return faults;
