// Run by browser.py, as the body of a function. From now on `window.quietFrames` counts the frames since
// the page last changed.
window.quietFrames = 0;
if (window.isWatched) return;
window.isWatched = true;
new MutationObserver(() => (window.quietFrames = 0)).observe(document, {
  childList: true,
  subtree: true,
});
requestAnimationFrame(function count() {
  window.quietFrames++;
  requestAnimationFrame(count);
});
