// Plays just the markup that harlowe.py writes: paragraphs, bold, italics, links and draws.
"use strict";

const main = document.querySelector("main");
const passages = new Map();
for (const passage of document.querySelectorAll("tw-passagedata")) {
  passages.set(passage.getAttribute("name"), passage.textContent);
}

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));
  return made;
}

function rendered(line) {
  const link = line.match(/^\[\[(.*)->(.*)\]\]$/);
  if (link) {
    const anchor = element("a", link[1]);
    anchor.href = "#";
    anchor.onclick = (click) => {
      click.preventDefault();
      show(link[2]);
    };
    return anchor;
  }
  const marked = line.match(/^(''|\/\/)(.*)\1$/);
  return marked ? element(marked[1] === "//" ? "em" : "strong", marked[2]) : element("span", line);
}

function show(name) {
  const text = passages.get(name);
  const draw = text.match(/^\(set: _roll to \(random: 1, (\d+)\)\)/);
  if (draw) {
    const roll = 1 + Math.floor(Math.random() * draw[1]);
    const branches = [...text.matchAll(/<= (\d+)\)\[\(display: "(.*?)"\)\]/g)];
    return show(branches.find((branch) => roll <= Number(branch[1]))[2]);
  }
  main.replaceChildren(...text.split("\n").flatMap((line) => [rendered(line), "\n"]));
  scrollTo(0, 0);
}

show("Start");
