// The page. All that it shows follows from `choices`, which the address holds, so a link or a reload keeps the place.

const ZOOM_STEP = 1.25;
const [LEAST_ZOOM, MOST_ZOOM] = [0.01, 3];
const SCROLL_STEP = 0.25; // Of the view.
const blocks = document.querySelectorAll('script[type="application/json"]');
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

// `sentence`, the number of a block, and `step` count from 0. `follow` is a place in the beam, or null. `rival` may also
// be the `nth` of an n-best list. `zoom` is `Viewer`'s; null means the latest words while they come, and all those of
// the result. `theme` is null for the system's own.
const choices = { sentence: -1, step: 0, follow: null, rival: null, zoom: null, theme: null };
let analysis, parse, results, steps, wordButtons, viewer, keeper;
let isPointing = false; // Whether the pointer last moved the focus, rather than the Tab key.

// The address, as in #sentence=2&step=5&follow=3.2&rival=result4, where 3.2 is rank 2 at word 3

function placeFrom(text) {
  const [number, rank] = (text ?? "").split(".").map(Number);
  const index = parse?.words[number - 1]?.hypotheses.findIndex((hypothesis) => hypothesis.rank === rank);
  return index >= 0 ? { word: number - 1, index } : null;
}

function rivalFrom(text) {
  const result = analysis.tree && results.find(({ nth }) => text === `result${nth + 1}`);
  return result ? { nth: result.nth } : placeFrom(text);
}

const placeText = (place) => place && ("nth" in place ? `result${place.nth + 1}` : `${place.word + 1}.${parse.at(place).rank}`);

function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const indexIn = (list, name) => (list[fields.get(name) - 1] ? fields.get(name) - 1 : 0);
  const [zoom, theme] = [fields.get("zoom"), fields.get("theme")];
  load(indexIn(blocks, "sentence"));
  choose({
    step: indexIn(steps, "step"),
    follow: fields.has("step") ? placeFrom(fields.get("follow")) : choices.follow,
    rival: rivalFrom(fields.get("rival")),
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

function analysisIn(block) {
  const data = JSON.parse(block.textContent);
  return { ...data, parse: data.parse && new Parse(data.parse) };
}

function load(sentence) {
  analysis = analysisIn(blocks[sentence]);
  parse = analysis.parse;
  const ranked = Array.from({ length: analysis.among }, (_, nth) => (nth === analysis.nth ? analysis : analysisIn(blocks[sentence - analysis.nth + nth])));
  results = ranked.filter(({ tree }) => tree);
  steps = stepsOf(analysis, results, ({ nth, ...changes }) => (nth === undefined ? choose(changes) : openResult(nth)));
  [viewer, keeper] = [new Viewer(), new Keeper()];
  // A lower rank of an n-best list follows its own hypothesis, or its steps would be those of the first.
  Object.assign(choices, { sentence, step: 0, follow: parse?.chosen.index ? parse.chosen : null, rival: null });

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
  if ("follow" in changes) keeper.seek();
  if (changes.rival) viewer.forgetScrolling();
  Object.assign(choices, changes);
  writeAddress(method);
  render();
  if ("step" in changes) showWord(wordButtons[steps[choices.step].word]);
}

const isDark = () => (choices.theme ? choices.theme === "dark" : systemIsDark.matches);

function render() {
  const { label, word, isLater, show } = steps[choices.step];
  const { panes, drawings = [], dock = [], messages, rereads = [], differing = [], stressed = [] } = show(choices);
  const zoom = choices.zoom ?? (word < 0 ? "scrolling" : "latest");
  const lists = dock.filter(Boolean);
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  byId("chooser").selectedIndex = choices.sentence;
  byId("position").textContent = label;
  // A button that was really disabled would lose the focus.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", choices.step === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", choices.step === steps.length - 1);
  for (const id of ["latest", "whole"]) byId(id).setAttribute("aria-pressed", zoom === id);
  wordButtons.forEach((made, at) => {
    const turning = parse?.revisions[at]?.length;
    made.className = classes({ current: at === word, later: isLater(at), reread: rereads.includes(at), differing: differing.includes(at), turning });
  });

  viewer.noteScrolling();
  keeper.keep(() => {
    document.body.style.setProperty("--lists", lists.length);
    byId("zoom").hidden = !drawings.length;
    byId("dock").hidden = !lists.length;
    byId("message").replaceChildren(...messages.filter(Boolean));
    byId("dock").replaceChildren(...lists);
    byId("view").replaceChildren(...panes);
    viewer.show(drawings, zoom, stressed);
  });
}

// Unlike `scrollIntoView`, this leaves the page where it is.
function showWord(made) {
  if (!made) return;
  const [inner, outer] = [made, byId("words")].map((one) => one.getBoundingClientRect());
  byId("words").scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
}

// Moving

function goTo(step) {
  if (steps[step]) choose({ step });
}

function openSentence(sentence) {
  if (!blocks[sentence]) return;
  load(sentence);
  choose({ step: 0 }, "pushState");
}

// Another tree of the n-best list, with the same rival and scrolled to the same words. If it was the rival, they swap.
function openResult(nth) {
  const rival = choices.rival?.nth === nth ? `result${analysis.nth + 1}` : placeText(choices.rival);
  const kept = [viewer, keeper];
  load(choices.sentence - analysis.nth + nth);
  [viewer, keeper] = kept;
  Object.assign(choices, { step: steps.length - 1, rival: rivalFrom(rival) });
  choose({}, "pushState");
}

// The hypothesis so many rows from the one in view.
function neighbour(rows) {
  if (!parse?.hasBeam) return null;
  const word = Math.min(choices.step, parse.chosen.word);
  const usual = choices.step > word ? parse.chosen : { word, index: 0 };
  const shown = parse.traced(choices.follow ?? usual, word);
  const place = { word, index: shown.word === word ? shown.index + rows : 0 };
  return parse.at(place) ? place : null;
}

// While words come, that is the next hypothesis if there is one. At the result, it is the next of an n-best list.
function nearestRival() {
  const index = results.indexOf(analysis);
  const other = analysis.tree && (results[index + 1] ?? results[index - 1]);
  const [result, hypothesis] = [other ? { nth: other.nth } : null, neighbour(1) ?? neighbour(-1)];
  return steps[choices.step].word < 0 ? (result ?? hypothesis) : (hypothesis ?? result);
}

function zoomBy(factor) {
  if (!viewer.drawings.length) return;
  viewer.holdMiddle();
  choose({ zoom: Number(Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, viewer.scale * factor)).toPrecision(3)) });
}

function fit(zoom) {
  viewer.forgetScrolling();
  choose({ zoom });
}

const buttons = {
  first: () => goTo(0),
  back: () => goTo(choices.step - 1),
  next: () => goTo(choices.step + 1),
  last: () => goTo(steps.length - 1),
  latest: () => fit("latest"),
  whole: () => fit("whole"),
  smaller: () => zoomBy(1 / ZOOM_STEP),
  larger: () => zoomBy(ZOOM_STEP),
  explain: () => byId("legend").showModal(),
  theme: () => choose({ theme: isDark() ? "light" : "dark" }),
};
const keys = {
  home: buttons.first,
  arrowleft: buttons.back,
  arrowright: buttons.next,
  end: buttons.last,
  arrowup: () => choose({ follow: neighbour(-1) ?? choices.follow }),
  arrowdown: () => choose({ follow: neighbour(1) ?? choices.follow }),
  b: () => choose({ follow: null }),
  c: () => choose({ rival: choices.rival ? null : nearestRival() }),
  l: buttons.latest,
  w: buttons.whole,
  "-": buttons.smaller,
  "+": buttons.larger,
  "=": buttons.larger,
  "?": buttons.explain,
  p: () => openSentence(choices.sentence - 1),
  n: () => openSentence(choices.sentence + 1),
};
const shiftedKeys = {
  arrowleft: () => viewer.scrollBy(-SCROLL_STEP, 0),
  arrowright: () => viewer.scrollBy(SCROLL_STEP, 0),
  arrowup: () => viewer.scrollBy(0, -SCROLL_STEP),
  arrowdown: () => viewer.scrollBy(0, SCROLL_STEP),
};

function onKey(event) {
  const key = event.key.toLowerCase();
  if (key === "tab") isPointing = false;
  if (event.altKey || event.ctrlKey || event.metaKey || byId("legend").open) return;
  // A box that was reached with Tab keeps the keys that scroll it, until Escape.
  if (event.target.matches(".scroll") && !isPointing) {
    if (key === "escape") isPointing = true;
    if (/^arrow|home|end/.test(key)) return;
  }
  const action = (event.shiftKey && shiftedKeys[key]) || keys[key];
  // With no beam, up and down scroll. They never reach the closed chooser, where they would change the sentence.
  const scrolls = /^arrow(up|down)/.test(key) && !event.shiftKey && !byId("beam") && event.target !== byId("chooser");
  if (!action || scrolls) return;
  event.preventDefault();
  action();
}

if (blocks.length) {
  for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
  for (const block of blocks) byId("chooser").add(new Option(block.dataset.title));
  byId("chooser").onchange = (event) => openSentence(event.target.selectedIndex);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => (isPointing = true));
  systemIsDark.addEventListener("change", render);
  addEventListener("popstate", readAddress);
  addEventListener("resize", render);
  readAddress();
} else {
  byId("message").textContent = "There are no sentences.";
}
