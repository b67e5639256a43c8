// The screen. A game is its luck and the choices picked, so undoing or reloading draws the same again.

const MODULUS = 2147483647;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function play(root, story) {
  const newGame = () => ({ luck: 1 + Math.floor(Math.random() * (MODULUS - 1)), picks: [] });
  // A reload goes on with the game, but not within a story format, whose own restart is a reload.
  const kept = root.matches("main") && history.state && history.state.sleuth;
  // Games that were restarted stay beneath, for undo.
  const games = kept || [newGame()];
  let pages;

  function control(tag, text, act) {
    const made = element(tag, "", text);
    made.onclick = (click) => {
      click.preventDefault();
      act();
    };
    return made;
  }

  const told = element("div", "told");
  const menu = element("ol", "menu");
  const undoButton = control("button", "Undo", undo);
  const restartButton = control("button", "Restart", restart);
  const keys = element("span", "keys", "1–9 or ↑ ↓ Enter to choose · U undo · R restart");
  root.replaceChildren(told, menu, element("div", "controls", keys, undoButton, restartButton));

  function add(page, command) {
    const lines = pages.length > 1 ? [["command", command], ...page.lines] : page.lines;
    const tagOf = (voice) => (voice !== "heading" ? "p" : pages.length ? "h2" : "h1");
    const section = element("section", "", ...lines.map(([voice, text]) => element(tagOf(voice), voice, text)));
    section.tabIndex = -1;
    section.dir = "auto";
    told.append(section);
    pages.push(page);
  }

  function follow(pick) {
    let { luck, choices } = pages.at(-1);
    const page = story.page(choices[pick].target, () => (luck = (luck * 48271) % MODULUS) / MODULUS);
    add({ ...page, luck }, choices[pick].label);
  }

  function replay() {
    const { luck, picks } = games.at(-1);
    pages = [];
    told.replaceChildren();
    add({ ...story.start, luck });
    // The file may have been exported anew since the picks were made.
    while (pages.at(-1).choices[picks[pages.length - 1]]) follow(picks[pages.length - 1]);
    picks.length = pages.length - 1;
    offer();
  }

  function offer() {
    const { choices } = pages.at(-1);
    const links = choices.map(({ label }, pick) => control("a", label, () => choose(pick)));
    if (!choices.length) links.push(control("a", "Play again", restart));
    links.forEach((link) => (link.href = "#"));
    menu.replaceChildren(...links.map((link) => element("li", "", link)));
    restartButton.disabled = pages.length === 1;
    undoButton.disabled = pages.length === 1 && games.length === 1;
    // A screen reader starts from the new text, and Tab leads on to the menu.
    told.lastChild.focus({ preventScroll: true });
    scrollTo(0, document.documentElement.scrollHeight);
    if (told.lastChild.getBoundingClientRect().top < 0) told.lastChild.scrollIntoView();
    try {
      history.replaceState({ ...history.state, sleuth: games }, "");
    } catch {
      // Some browsers ration this. Only a reload would miss it.
    }
  }

  function choose(pick) {
    games.at(-1).picks.push(pick);
    follow(pick);
    offer();
  }

  function undo() {
    if (undoButton.disabled) return;
    (pages.length > 1 ? games.at(-1).picks : games).pop();
    replay();
  }

  function restart() {
    if (restartButton.disabled) return;
    games.push(newGame());
    replay();
  }

  document.addEventListener("keydown", (press) => {
    if (press.ctrlKey || press.altKey || press.metaKey || !root.isConnected) return;
    const links = [...menu.querySelectorAll("a")];
    const focused = links.indexOf(document.activeElement);
    const key = press.key.toLowerCase();
    if (key === "u") undo();
    else if (key === "r") restart();
    else if (key === "arrowdown") links[(focused + 1) % links.length].focus();
    else if (key === "arrowup") links.at(Math.max(focused, 0) - 1).focus();
    else if (key === "enter" && links.length === 1 && !press.target.closest("a, button")) links[0].click();
    else if (links[key - 1]) links[key - 1].click();
    else return;
    press.preventDefault();
  });
  replay();
}

// A story format makes the element only when it shows the first passage, and again when it restarts.
readStory().then((story) => {
  const begun = new WeakSet();
  function begin() {
    const root = document.querySelector(".sleuth");
    if (root && !begun.has(root) && begun.add(root)) play(root, story);
  }
  new MutationObserver(begin).observe(document.documentElement, { childList: true, subtree: true });
  begin();
});
