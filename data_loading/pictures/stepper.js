"use strict";
// Shows the analyses that html.py writes. steps.py describes their steps.

const WORDS_IN_VIEW = 100; // A stack is drawn over at most this many of its latest words.
const TREES_IN_VIEW = 6; // And a row of the beam lists at most this many of its trees.

const byId = (id) => document.getElementById(id);
const blocks = document.querySelectorAll('script[type="application/json"]');

let analysis; // The chosen block's data.
let steps = []; // Each has a `label`, its `word`, a test `isLater` for words not yet reached, and its `sections`.
let step = 0;
let rival = 0; // The index of the hypothesis in view.

// Strings become text nodes, so no token is ever read as markup.
function element(name, className, children = []) {
  const made = document.createElement(name);
  if (className) made.className = className;
  for (const child of [children].flat()) if (child != null) made.append(child);
  return made;
}

const code = (text) => element("code", "", text);
const note = (text) => element("p", "note", text);
const scrolling = (child) => element("div", "scroll", child);

function section(id, title, children, className = "") {
  return Object.assign(element("section", className, [element("h2", "", title), ...children]), { id });
}

function table(headings, rows) {
  const head = element("tr", "", headings.map((text) => element("th", "", text)));
  return scrolling(element("table", "", [element("thead", "", head), element("tbody", "", rows)]));
}

const tableRow = (cells, className) => element("tr", className, cells.map((cell) => element("td", "", cell)));

// Parses

function nodeAt(id) {
  const [category, rule, start, left] = analysis.parse.nodes[id];
  return { id, category, rule, start, left };
}

// The top trees of a stack, from left to right. Each is a right spine, whose nodes hold their left children.
function spinesOf(stack, most = Infinity) {
  const spines = [];
  while (stack && spines.length < most) {
    const [spine, below] = analysis.parse.stacks[stack];
    spines.push(spine);
    stack = below;
  }
  return spines.reverse();
}

// A tree's nodes, children first, each with its `end` and its `height` above the words.
function nodesOf(spine) {
  const order = [];
  const pending = [...spine].reverse();
  while (pending.length) {
    const node = nodeAt(pending.pop());
    if (node.rule !== "folded") order.push(node);
    pending.push(...[...node.left].reverse());
  }
  const built = [];
  for (const node of order.reverse()) {
    const children = node.rule === "lex" ? [] : built.splice(node.left.length ? -2 : -1);
    node.end = Math.max(node.start + 1, ...children.map((child) => child.end));
    node.height = Math.max(-1, ...children.map((child) => child.height)) + 1;
    built.push(node);
  }
  return order;
}

// The browser's grid works out the columns. `marks` gives a class to some nodes, by id.
function drawTrees(spines, word, marks) {
  const start = nodeAt(spines[0][0]).start;
  const first = Math.max(start, word + 1 - WORDS_IN_VIEW);
  const nodes = spines.flatMap(nodesOf).filter((node) => node.end > first);
  const heights = [...new Set(nodes.map((node) => node.height))].sort((a, b) => a - b);
  const rows = new Map(heights.map((height, index) => [height, index + 2]));
  const grid = element("div", "trees");
  const place = (cell, row, from, to) => {
    cell.style.gridArea = `${row} / ${Math.max(from, first) - first + 1} / auto / ${to - first + 1}`;
    grid.append(cell);
  };
  for (let at = first; at <= word; at++) {
    place(element("div", at === word ? "word current" : "word", analysis.tokens[at]), 1, at, at + 1);
  }
  for (const node of nodes) {
    const rule = node.height ? element("div", "rule", node.rule) : null;
    const category = element("div", `category ${marks.get(node.id) ?? ""}`, node.category);
    place(element("div", "", [rule, category]), rows.get(node.height), node.start, node.end);
  }
  return [scrolling(grid), first > start ? note(`Words before word ${first + 1} are out of view.`) : null];
}

function stackSection(hypothesis, word) {
  const spines = spinesOf(hypothesis.stack);
  const count = `${spines.length} ${spines.length === 1 ? "tree" : "trees"}`;
  const title = `Stack${hypothesis.rank ? ` of hypothesis ${hypothesis.rank}` : ""} · ${count}`;
  return section("stack", title, drawTrees(spines, word, new Map(spines.map(([root]) => [root, "root"]))));
}

function actionsSection(hypothesis) {
  const rows = hypothesis.actions.map(({ kind, rule, reveal, result }) => {
    const choice = reveal ? `site ${reveal.site + 1}` : code(rule);
    return tableRow([[kind, " ", choice], code(result)]);
  });
  const origin = hypothesis.rank ? null : note("These are the oracle's actions for the tree, so there is no beam.");
  return section("actions", "Actions at this word", [table(["action", "top of the stack"], rows), origin], "narrow");
}

function beamSection(word, shown) {
  const { size, hypotheses } = analysis.parse.words[word];
  const rows = hypotheses.map((hypothesis, index) => {
    const roots = spinesOf(hypothesis.stack, TREES_IN_VIEW + 1).map(([root]) => code(nodeAt(root).category));
    if (roots.length > TREES_IN_VIEW) roots[0] = "… ";
    const parent = word ? analysis.parse.words[word - 1].hypotheses[hypothesis.parent].rank : "";
    const supertag = hypothesis.actions.find(({ kind }) => kind === "TAG").result;
    const cells = [`${hypothesis.rank}${hypothesis.chosen ? " ★" : ""}`, hypothesis.score, parent, code(supertag), roots];
    const row = tableRow(cells, hypothesis === shown ? "shown" : "");
    row.onclick = () => show(step, index);
    return row;
  });
  const legend = note("★ leads to the analysis. “From” is the rank at the word before. Higher scores are better.");
  const beam = table(["rank", "score", "from", "supertag", "stack"], rows);
  return section("beam", `Beam · ${rows.length} of ${size}`, [beam, legend], "broad");
}

function revealSection({ stack, sites, site }, word) {
  const spines = spinesOf(stack, 2);
  const adjunct = nodeAt(spines[1][0]);
  const marks = new Map([[adjunct.id, "root"], ...sites.map((id, index) => [id, index === site ? "site" : "candidate"])]);
  const rows = sites.map(nodeAt).map(({ category, start }, index) => {
    const words = analysis.tokens.slice(start, adjunct.start);
    if (words.length > 12) words.splice(6, words.length - 11, "…");
    return tableRow([index + 1, code(category), words.join(" "), index === site ? "chosen" : ""], index === site ? "site" : "");
  });
  const title = `Reveal · ${sites.length} ${sites.length === 1 ? "site" : "sites"} for the tree on the right`;
  const parts = [...drawTrees(spines, word, marks), table(["site", "category", "words", ""], rows)];
  return section(`reveal-${stack}`, title, parts, "reveal");
}

function parseSteps() {
  return analysis.parse.words.map(({ hypotheses }, word, words) => ({
    label: `Word ${word + 1} of ${words.length}`,
    word,
    hypotheses,
    isLater: (at) => at > word,
    sections() {
      const shown = hypotheses[rival];
      const reveals = shown.actions.filter(({ reveal }) => reveal).map(({ reveal }) => revealSection(reveal, word));
      return [stackSection(shown, word), actionsSection(shown), shown.rank ? beamSection(word, shown) : null, ...reveals];
    },
  }));
}

// Insertions

function slotsSection(time) {
  const slots = analysis.insertions.map(({ tag, step: when, confidence }, at) => {
    const parts = [element("bdi", "word", analysis.tokens[at]), code(tag), element("small", "", when ? `step ${when}` : "pinned")];
    if (confidence) parts.push(element("small", "", when ? `confidence ${confidence}` : ""));
    return element("div", `slot ${when > time ? "open" : when && when === time ? "current" : ""}`, parts);
  });
  return section("slots", "Tags so far", [element("div", "slots", slots)]);
}

function insertionSteps() {
  const whens = analysis.insertions.map(({ step: when }) => when);
  const times = [...new Set([0, ...whens])].sort((a, b) => a - b);
  return times.map((time) => ({
    label: `Step ${time} of ${times.at(-1)}`,
    word: time ? whens.indexOf(time) : -1,
    isLater: (at) => whens[at] > time,
    sections: () => [slotsSection(time)],
  }));
}

// The page

function resultStep() {
  const picture = scrolling();
  picture.innerHTML = analysis.picture; // Its text was escaped when it was drawn.
  const sections = () => [section("result", "Result", [picture, analysis.note ? note(analysis.note) : null])];
  return { label: "Result", word: -1, isLater: () => false, sections };
}

function choose(index) {
  if (!blocks[index]) return;
  analysis = JSON.parse(blocks[index].textContent);
  steps = [...(analysis.parse ? parseSteps() : analysis.insertions ? insertionSteps() : []), resultStep()];
  byId("chooser").selectedIndex = index;
  byId("caption").textContent = `Sentence ${analysis.caption}`;
  const buttons = analysis.tokens.map((token, at) => {
    const onclick = () => show(steps.findIndex(({ isLater }) => !isLater(at)));
    return Object.assign(element("button", "", token), { onclick, tabIndex: -1 });
  });
  byId("words").replaceChildren(...buttons);
  show(0);
}

function show(wanted, hypothesis = null) {
  if (!steps[wanted]) return;
  const { label, word, hypotheses = [], isLater, sections } = steps[(step = wanted)];
  rival = hypothesis ?? hypotheses.findIndex(({ chosen }) => chosen);
  byId("position").textContent = label;
  byId("first").disabled = byId("back").disabled = step === 0;
  byId("last").disabled = byId("next").disabled = step === steps.length - 1;
  const buttons = [...byId("words").children];
  buttons.forEach((button, at) => (button.className = at === word ? "current" : isLater(at) ? "later" : ""));
  byId("view").replaceChildren(...sections().filter(Boolean));
  if (buttons[word]) byId("words").scrollTop = buttons[word].offsetTop - buttons[word].offsetHeight;
  for (const grid of document.querySelectorAll(".trees")) grid.parentNode.scrollLeft = grid.scrollWidth;
}

function moveInBeam(by) {
  if (steps[step].hypotheses[rival + by]) show(step, rival + by);
}

const moves = {
  first: () => show(0),
  back: () => show(step - 1),
  next: () => show(step + 1),
  last: () => show(steps.length - 1),
};
const keys = {
  Home: moves.first,
  ArrowLeft: moves.back,
  ArrowRight: moves.next,
  End: moves.last,
  ArrowUp: () => moveInBeam(-1),
  ArrowDown: () => moveInBeam(1),
  p: () => choose(byId("chooser").selectedIndex - 1),
  n: () => choose(byId("chooser").selectedIndex + 1),
};

document.addEventListener("keydown", (event) => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  // Up and down keep their usual meaning in the chooser, and where there is no beam.
  const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  if (vertical && (event.target === byId("chooser") || !byId("beam"))) return;
  event.preventDefault();
  action();
});
for (const [id, move] of Object.entries(moves)) byId(id).onclick = move;
for (const block of blocks) byId("chooser").add(new Option(block.dataset.title));
byId("chooser").onchange = (event) => choose(event.target.selectedIndex);
byId("caption").textContent = "There are no sentences.";
choose(0);
