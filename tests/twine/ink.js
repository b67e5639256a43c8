// Compiles an ink file, takes seeded random paths through it, and prints every page as click.js does.
const { Compiler, CompilerOptions } = require("inkjs/full");

const troubles = [];
const options = new CompilerOptions(null, [], false, (message) => troubles.push(message));
const seen = [];
let seed = 20270102;
const drawn = (count) => (seed = (seed * 16807) % 2147483647) % count;

try {
  const story = new Compiler(require("fs").readFileSync(process.argv[2], "utf8"), options).Compile();
  for (let path = 0; path < Number(process.argv[3]); path++) {
    story.ResetState();
    story.state.storySeed = drawn(1000000);
    seen.push({ text: story.Continue(), links: ["Begin"], picked: 0 });
    for (let isOver = false; !isOver; ) {
      let text = "";
      const tags = [];
      while (story.canContinue) {
        const line = story.Continue();
        text += story.currentTags.includes("command") ? `› ${line}` : line;
        tags.push(...story.currentTags);
      }
      isOver = !story.currentChoices.length;
      const links = isOver ? ["Play again"] : story.currentChoices.map((choice) => choice.text);
      seen.push({ text, tags, links, picked: drawn(links.length) });
      if (!isOver) story.ChooseChoiceIndex(seen.at(-1).picked);
    }
  }
} catch (error) {
  troubles.push(String(error));
}
process.stdout.write(JSON.stringify({ seen, troubles }));
