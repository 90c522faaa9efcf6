// Run by browser.py, as the body of a function: answers once two frames have passed in which the page
// did not change.
const answer = arguments[0];
let quietFrames = 0;
const observer = new MutationObserver(() => (quietFrames = 0));
observer.observe(document, { childList: true, attributes: true, subtree: true });
requestAnimationFrame(function count() {
  if (++quietFrames <= 2) return requestAnimationFrame(count);
  observer.disconnect();
  answer();
});
