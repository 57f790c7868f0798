// The page. All that it shows follows from `choices`, which the address holds, so a link or a reload keeps the place.

const ZOOM_STEP = 1.25;
const [LEAST_ZOOM, MOST_ZOOM] = [0.01, 3];
// These lists scroll only as far as they must to show these entries.
const KEPT_STILL = [["#beam .scroll", "#beam .shown"], ["#slots .scroll", ".slot.current"]];
const blocks = document.querySelectorAll('script[type="application/json"]');

// `sentence` and `step` count from 0. `follow` and `rival` are places in the beam, or null. `zoom` is `Drawing`'s;
// null means the latest words while they come, and all those of the result. `theme` is null for the system's own.
const choices = { sentence: -1, step: 0, follow: null, rival: null, zoom: null, theme: null };
let analysis, parse, steps, wordButtons;
let drawings = [];

// The address, as in #sentence=2&step=5&follow=3.2, where 3.2 is rank 2 at word 3

function placeFrom(text) {
  const [number, rank] = (text ?? "").split(".").map(Number);
  const index = parse?.words[number - 1]?.hypotheses.findIndex((hypothesis) => hypothesis.rank === rank);
  return index >= 0 ? { word: number - 1, index } : null;
}

const placeText = (place) => place && `${place.word + 1}.${parse.at(place).rank}`;

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const indexIn = (list, name) => (list[fields.get(name) - 1] ? fields.get(name) - 1 : 0);
  const [zoom, theme] = [fields.get("zoom"), fields.get("theme")];
  load(indexIn(blocks, "sentence"));
  choose({
    step: indexIn(steps, "step"),
    follow: fields.has("step") ? placeFrom(fields.get("follow")) : choices.follow,
    rival: placeFrom(fields.get("rival")),
    zoom: ["latest", "whole"].includes(zoom) ? zoom : zoom >= LEAST_ZOOM && zoom <= MOST_ZOOM ? Number(zoom) : null,
    theme: ["light", "dark"].includes(theme) ? theme : null,
  });
}

function writeAddress(method) {
  const { sentence, step, follow, rival } = choices;
  const fields = { ...choices, sentence: sentence + 1, step: step + 1, follow: placeText(follow), rival: placeText(rival) };
  try {
    history[method](null, "", `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`);
  } catch {
    // A notebook's frame has no address of its own, and Safari limits how often one may change.
  }
}

// Showing

function load(sentence) {
  analysis = JSON.parse(blocks[sentence].textContent);
  parse = analysis.parse && new Parse(analysis.parse);
  steps = stepsOf(analysis, parse, choose);
  // A lower rank of an n-best list follows its own hypothesis, or its steps would be those of the first.
  const index = parse?.words.at(-1).hypotheses.findIndex(({ chosen }) => chosen);
  Object.assign(choices, { sentence, step: 0, follow: index ? { word: parse.words.length - 1, index } : null, rival: null });

  const surprisals = parse?.words.map(({ surprisal }) => surprisal).filter(Number.isFinite) ?? [];
  const most = Math.max(...surprisals);
  wordButtons = analysis.tokens.map((token, at) => {
    const chart = at in surprisals ? element("span", "chart", [surprisals[at].toFixed(1), bar(surprisals[at] / most)]) : null;
    const onclick = () => goTo(steps.findIndex(({ isLater }) => !isLater(at)));
    return element("button", "", [chart, element("bdi", "", token)], { onclick, tabIndex: -1 });
  });
  byId("words").replaceChildren(...(surprisals.length ? [element("span", "axis", "surprisal, in bits")] : []), ...wordButtons);
}

function choose(changes, method = "replaceState") {
  Object.assign(choices, changes);
  writeAddress(method);
  render();
}

function render() {
  const { label, word, isLater, show } = steps[choices.step];
  const { panes, dock = [], message, rereads = [], ...shown } = show(choices);
  const zoom = choices.zoom ?? (word < 0 ? "scrolling" : "latest");
  document.documentElement.dataset.theme = choices.theme ?? "";
  byId("chooser").selectedIndex = choices.sentence;
  byId("position").textContent = label;
  byId("first").disabled = byId("back").disabled = choices.step === 0;
  byId("last").disabled = byId("next").disabled = choices.step === steps.length - 1;
  for (const id of ["latest", "whole"]) byId(id).ariaPressed = zoom === id;
  byId("message").replaceChildren(element("span", "", message));
  wordButtons.forEach((made, at) => {
    const marks = { current: at === word, later: isLater(at), reread: rereads.includes(at), turning: parse?.revisions[at].length };
    made.className = Object.keys(marks).filter((name) => marks[name]).join(" ");
  });

  const scrolled = KEPT_STILL.map(([list]) => document.querySelector(list)?.scrollTop);
  drawings = shown.drawings ?? [];
  byId("zoom").hidden = !drawings.length;
  byId("dock").hidden = !dock.length;
  byId("dock").replaceChildren(...dock.filter(Boolean));
  byId("view").replaceChildren(...panes);
  for (const drawing of drawings) drawing.draw(zoom);
  KEPT_STILL.forEach(([list, entry], index) => {
    document.querySelector(list)?.scrollTo(0, scrolled[index]);
    if (document.querySelector(entry)) scrollDownTo(document.querySelector(entry));
  });
  if (document.querySelector("#actions .site")) scrollDownTo(document.querySelector("#actions .site").closest("tr"));
  wordButtons[word]?.scrollIntoView({ block: "nearest", inline: "center" });
}

// Moving

function goTo(step) {
  if (steps[step]) choose({ step });
}

function openSentence(sentence) {
  if (!blocks[sentence]) return;
  load(sentence);
  choose({}, "pushState");
}

// The hypothesis so many rows from the one in view.
function neighbour(rows) {
  const { word } = steps[choices.step];
  if (!parse?.hasBeam || word < 0) return null;
  const shown = choices.follow ? parse.traced(choices.follow, word) : { word, index: 0 };
  const place = { word, index: shown.word === word ? shown.index + rows : 0 };
  return parse.at(place) ? place : null;
}

function zoomBy(factor) {
  if (!drawings.length) return;
  const centres = drawings.map(({ centre }) => centre);
  choose({ zoom: Number(Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, drawings[0].scale * factor)).toPrecision(3)) });
  drawings.forEach((drawing, index) => (drawing.centre = centres[index]));
}

function switchTheme() {
  const isDark = choices.theme ? choices.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  choose({ theme: isDark ? "light" : "dark" });
}

const buttons = {
  first: () => goTo(0),
  back: () => goTo(choices.step - 1),
  next: () => goTo(choices.step + 1),
  last: () => goTo(steps.length - 1),
  latest: () => choose({ zoom: "latest" }),
  whole: () => choose({ zoom: "whole" }),
  smaller: () => zoomBy(1 / ZOOM_STEP),
  larger: () => zoomBy(ZOOM_STEP),
  explain: () => byId("legend").showModal(),
  theme: switchTheme,
};
const keys = {
  home: buttons.first,
  arrowleft: buttons.back,
  arrowright: buttons.next,
  end: buttons.last,
  arrowup: () => choose({ follow: neighbour(-1) ?? choices.follow }),
  arrowdown: () => choose({ follow: neighbour(1) ?? choices.follow }),
  b: () => choose({ follow: null }),
  c: () => choose({ rival: choices.rival ? null : (neighbour(1) ?? neighbour(-1)) }),
  l: buttons.latest,
  w: buttons.whole,
  "-": buttons.smaller,
  "+": buttons.larger,
  "=": buttons.larger,
  "?": buttons.explain,
  p: () => openSentence(choices.sentence - 1),
  n: () => openSentence(choices.sentence + 1),
};

function onKey(event) {
  const action = keys[event.key.toLowerCase()];
  if (!action || event.altKey || event.ctrlKey || event.metaKey || byId("legend").open) return;
  // With no beam, up and down scroll. They never reach the closed chooser, where they would change the sentence.
  if (/Up|Down/.test(event.key) && !byId("beam") && event.target !== byId("chooser")) return;
  event.preventDefault();
  action();
}

if (blocks.length) {
  for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
  for (const block of blocks) byId("chooser").add(new Option(block.dataset.title));
  byId("chooser").onchange = (event) => openSentence(event.target.selectedIndex);
  addEventListener("keydown", onKey);
  addEventListener("popstate", readAddress);
  addEventListener("resize", render);
  readAddress();
} else {
  byId("message").textContent = "There are no sentences.";
}
