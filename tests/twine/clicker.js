// Appended to a story: clicks seeded random links, and leaves all that it saw in the page.
let seed = 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

const pause = () => new Promise((resolve) => setTimeout(resolve, 1500));

function textOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent;
  return node.tagName === "BR" ? "\n" : [...node.childNodes].map(textOf).join("");
}

addEventListener("load", async () => {
  const seen = [];
  for (let click = 0; click < CLICKS; click++) {
    await pause();
    const page = [...document.querySelectorAll("main, tw-passage")].pop();
    page.querySelectorAll("tw-sidebar").forEach((sidebar) => sidebar.remove());
    const links = [...page.querySelectorAll("a, tw-link")];
    const picked = Math.floor(Math.random() * links.length);
    seen.push({ text: textOf(page), links: links.map(textOf), picked });
    links[picked].click();
  }
  document.body.textContent = `SEEN ${encodeURIComponent(JSON.stringify(seen))} END`;
});
