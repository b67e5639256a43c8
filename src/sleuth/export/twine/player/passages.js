// Reads the story from its passages. It knows only the markup that sleuth writes.

async function readStory() {
  const passages = new Map();
  for (const passage of document.querySelectorAll("tw-passagedata")) {
    passages.set(passage.getAttribute("name"), passage);
  }
  const isSugarCube = document.querySelector("tw-storydata").getAttribute("format") === "SugarCube";
  const decoded = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));

  function lineOf(paragraph, isLast) {
    const [, mark, inside] = paragraph.match(/^(''|\/\/)(.*)\1$/s) || [, "", paragraph];
    const text = decoded(mark ? inside.replaceAll(`${mark}\n${mark}`, "\n") : inside);
    if (mark === "//") return text.startsWith("› ") ? ["command", text.slice(2)] : ["learned", text];
    return [mark ? (isLast ? "ending" : "heading") : "prose", text];
  }

  function page(name, roll) {
    const source = passages.get(name).textContent.replace(/^(\(set: |<<set ).*\n/, "");
    const paragraphs = source.split("\n\n");
    const last = paragraphs.pop();
    const isOver = last === "[[Play again->Start]]" || last === '[["Play again"->Start]]';
    const lines = paragraphs.map((each, place) => lineOf(each, isOver && place === paragraphs.length - 1));
    if (last.startsWith("[[")) {
      const links = isOver ? [] : [...last.matchAll(/^\[\[(.*)->(.*)\]\]$/gm)];
      const labelOf = isSugarCube ? JSON.parse : decoded;
      return { lines, choices: links.map(([, label, target]) => ({ label: labelOf(label), target })) };
    }
    const rolled = roll();
    const drawn = last.split("\n").slice(1).find((branch) => {
      const [, above, below] = branch.match(/ < (\d+)(?:\/(\d+))?/) || [, 1];
      return rolled < above / (below || 1);
    });
    const rest = page(drawn.match(/"(.*)"/)[1], roll);
    return { lines: [...lines, ...rest.lines], choices: rest.choices };
  }

  return { start: page("Start"), page };
}
