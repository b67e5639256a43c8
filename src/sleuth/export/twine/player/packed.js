// Reads the story from WORDS, TABLES and GRAPH.

async function inflated(text) {
  const bytes = Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

async function readStory() {
  const words = typeof WORDS === "string" ? await (await inflated(WORDS)).json() : WORDS;
  const { texts, closings, odds, turns: [labelOf, textOf, oddsOf, isLast], nodes } = await (await inflated(TABLES)).json();
  const planes = new Uint8Array(await (await inflated(GRAPH)).arrayBuffer());
  const numbers = new Int32Array(planes.length / 4);
  planes.forEach((byte, place) => {
    numbers[place % numbers.length] |= byte << (8 * Math.floor(place / numbers.length));
  });

  // For each node, twice its transitions and whether it is folded. Then their turns, and their targets.
  const count = (numbers.length - nodes) / 2;
  const turns = numbers.subarray(nodes, nodes + count);
  const targets = numbers.subarray(nodes + count);
  const firsts = new Int32Array(nodes + 1);
  for (let node = 0; node < nodes; node++) firsts[node + 1] = firsts[node] + (numbers[node] >> 1);
  const latest = new Int32Array(labelOf.length);
  turns.forEach((turn, way) => {
    targets[way] = latest[turn] += (targets[way] >> 1) ^ -(targets[way] & 1);
  });

  function choicesAt(node) {
    const choices = [];
    for (let way = firsts[node]; way < firsts[node + 1]; way++) {
      if (way === firsts[node] || isLast[turns[way - 1]]) {
        choices.push({ label: words[labelOf[turns[way]]][1], target: way });
      }
    }
    return choices;
  }

  function page(way, roll) {
    let rolled = isLast[turns[way]] ? 0 : roll();
    while (!isLast[turns[way]] && (rolled -= odds[oddsOf[turns[way]]]) >= 0) way++;
    const node = targets[way];
    const lines = [...texts[textOf[turns[way]]], ...(closings[node] || [])].map((word) => words[word]);
    const choices = choicesAt(node);
    if (numbers[node] % 2 === 0) return { lines, choices };
    const rest = page(choices[0].target, roll);
    return { lines: [...lines, ["command", choices[0].label], ...rest.lines], choices: rest.choices };
  }

  return { start: { lines: [words[0]], choices: choicesAt(nodes - 1) }, page };
}
