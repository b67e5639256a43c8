// Clicks seeded random paths through a story in Chromium, and prints every page that it was shown.
// Arguments: Chromium, the .html file, and how many paths.
const { inBrowser } = require("./browser.js");

// This runs in the page.
async function clickThrough(paths) {
  const textOf = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.textContent;
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches("tw-sidebar, a[data-passage], tw-link")) return "";
    const inside = [...node.childNodes].map(textOf).join("");
    return node.matches(".command") ? `\n› ${inside}\n` : node.matches("br, p, h1, h2") ? `${inside}\n` : inside;
  };
  const latest = () => [...document.querySelectorAll(".sleuth section")].pop() ||
    [...document.querySelectorAll("tw-passage, .passage")].filter((each) => !each.querySelector(".sleuth")).pop();
  const next = async (before) => {
    while (!latest() || latest() === before) await new Promise((resolve) => setTimeout(resolve));
    return latest();
  };

  const seen = [];
  for (let page = await next(), clicks = 0; paths; page = await next(page)) {
    const root = page.closest(".sleuth");
    const links = [...(root || page).querySelectorAll("a, tw-link")].filter((each) => !each.closest("tw-sidebar"));
    const shown = page.cloneNode(true);
    // Our player echoes the link that was clicked.
    if (root && clicks > 1) shown.firstChild.remove();
    const picked = Math.floor(Math.random() * links.length);
    seen.push({ text: textOf(shown), links: links.map((each) => each.textContent), picked });
    clicks = links[picked].textContent === "Play again" ? 0 : clicks + 1;
    paths -= clicks === 0;
    links[picked].click();
  }
  return { seen, title: document.title, ran: Boolean(window.ran) };
}

inBrowser((page) => page.evaluate(clickThrough, Number(process.argv[4])));
