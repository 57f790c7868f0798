// What each step shows. A step has a `label`, its `word`, a test `isLater` for words not yet reached, and `show`,
// which takes the reader's choices and gives the `panes`, their `drawings`, the `dock`, the `messages`, the words that
// it `rereads`, those `differing` between two readings, and those `stressed` in the drawings.

const ATTACHMENTS_LISTED = 3;

// `results` are the sentence's analyses that have trees. A step changes the reader's choices through `choose`.
function stepsOf(analysis, results, choose) {
  const words = analysis.parse?.words.map((_, word) => wordStep(analysis, results, word, choose)) ?? [];
  return [...words, ...insertionSteps(analysis), resultStep(analysis, results, choose)];
}

const captionLine = ({ caption }, className = "") => element("p", className, `Sentence ${caption}`);

// Readings

// The reading in view, which is `usual` unless one is followed, and any rival.
function readingsOf(analysis, results, { follow, rival }, usual) {
  const shown = new Reading(analysis, follow ?? usual);
  if (!rival) return [shown];
  return [shown, "nth" in rival ? new Reading(results.find(({ nth }) => nth === rival.nth)) : new Reading(analysis, rival)];
}

// Marks the cells in which two stages differ. If one was dropped, they are compared at its last word.
function compare(tokens, readings, stages) {
  const words = Math.min(...stages.map((stage) => stage.words));
  const found = differences(stages.map((stage, side) => (stage.words > words ? readings[side].at(words - 1) : stage).cells));
  stages.forEach(({ cells }, side) => {
    for (const cell of cells) if (found.own[side].has(cellKey(cell))) cell.mark = cell.height ? "regrouped" : "differs";
  });
  const stressed = [...found.words, ...found.attachments.flatMap(({ starts }) => starts)];
  return { message: comparisonLine(tokens, found), differing: found.words, stressed };
}

function comparisonLine(tokens, { retagged, attachments, words }) {
  if (!words.length) return element("p", "", "Here the two readings are the same.", { id: "comparison" });
  const quoted = (start, end) => ["“", phrase(tokens.slice(start, end)), "”"];
  const tags = retagged.map((word, index) => [index ? ", " : " The supertags differ at ", quoted(word, word + 1)]);
  const moves = attachments.slice(0, ATTACHMENTS_LISTED).map(({ word, end, starts: [one, other] }) =>
    [" ", quoted(word, end), " attaches to ", quoted(one, word), " or to ", quoted(other, word), "."],
  );
  const more = attachments.length > moves.length ? ` Attachments differ at ${attachments.length} words in all.` : null;
  const rest = tags.length || moves.length ? null : [" The constituents differ at ", quoted(words[0], words[0] + 1), "."];
  return element("p", "", [element("b", "", "≠"), tags, tags.length ? "." : null, moves, more, rest], { id: "comparison" });
}

// The first pane is named `id`.
function treePanes(id, tokens, stages, word, choose) {
  const drawings = stages.map(({ words, cells }) => new Drawing(tokens.slice(0, words), cells, word));
  const panes = stages.map((stage, side) => {
    const close = side ? button("Close", () => choose({ rival: null })) : null;
    const roots = element("span", "roots", rootLabels(rootsOf(stage.cells), "top"));
    const meaning = stage.meaning ? scroller("Meaning", stage.meaning, "meaning") : null;
    const body = [stage.note ? note(stage.note) : null, drawings[side].canvas, meaning];
    return section(side ? "rival" : id, stage.title, [roots, close], body, stage.isDropped ? "dropped" : "");
  });
  return { panes, drawings };
}

// Parses

function markSites(parse, { cells, place }) {
  const marks = new Map();
  for (const { sites = [], site } of parse.at(place).actions) {
    sites.forEach((node, number) => marks.set(node, number === site ? "site" : (marks.get(node) ?? "candidate")));
  }
  for (const cell of cells) cell.mark = marks.get(cell.id);
}

function reanalysisLine(tokens, revisions, compareWithEarlier) {
  const changes = revisions.map(({ word, from, to }) =>
    [" ", element("span", "change", [phrase([tokens[word]]), " ", wrapping(from), " → ", wrapping(to, "revised")])],
  );
  return element("p", "", [element("b", "turn", "↺ Reanalysis "), button("Compare", compareWithEarlier), changes]);
}

function wordStep(analysis, results, word, choose) {
  const { tokens, parse } = analysis;
  const best = { word, index: 0 };
  const rereads = parse.revisions[word].map((revision) => revision.word);

  function show(choices) {
    const readings = readingsOf(analysis, results, choices, best);
    const stages = readings.map((reading) => reading.at(word));
    const places = stages.map(({ place }, side) => (readings[side].analysis === analysis ? place : undefined));
    stages.forEach((stage, side) => stage.place && markSites(readings[side].analysis.parse, stage));
    const { message, ...compared } = choices.rival ? compare(tokens, readings, stages) : {};
    for (const { cells } of stages.filter((_, side) => isPlace(places[side], best))) {
      for (const cell of cells) if (!cell.height && rereads.includes(cell.start)) cell.mark = "revised";
    }
    if (choices.rival && !places[1]) stages[1].title = resultName(readings[1].analysis);

    const compareWithEarlier = () => choose({ follow: null, rival: { word: word - 1, index: 0 } });
    const reanalysis = rereads.length ? reanalysisLine(tokens, parse.revisions[word], compareWithEarlier) : null;
    const beam = parse.hasBeam ? beamSection(parse, word, places[0], places[1], choices.follow, choose) : null;
    return {
      ...treePanes("stack", tokens, stages, word, choose),
      ...compared,
      dock: [beam, actionsSection(analysis, places[0])],
      messages: reanalysis || message ? [reanalysis, message] : [captionLine(analysis, "aside")],
      rereads,
    };
  }

  return { label: `Word ${word + 1} of ${tokens.length}`, word, isLater: (at) => at > word, show };
}

// Tags

function slotsPane({ tokens, slots }, id, title, time) {
  const made = slots.map(({ tag, step, confidence }, at) => {
    const order = step == null ? null : element("small", "", step ? `step ${step}` : "pinned");
    const sure = confidence && step !== 0 ? [element("small", "", `confidence ${confidence}`), bar(confidence)] : null;
    const state = step > time ? "open" : step && step === time ? "current" : "";
    return element("div", `slot ${state}`, [element("bdi", "word", tokens[at]), code(tag), order, sure]);
  });
  return section(id, title, null, scroller("Tags", element("div", "slots", made)));
}

function insertionSteps(analysis) {
  const steps = analysis.slots?.map(({ step }) => step) ?? [null];
  const times = steps.includes(null) ? [] : [...new Set([0, ...steps])].sort((a, b) => a - b);
  return times.map((time) => ({
    label: `Step ${time} of ${times.at(-1)}`,
    word: time ? steps.indexOf(time) : -1,
    isLater: (at) => steps[at] > time,
    show: () => ({ panes: [slotsPane(analysis, "slots", "Tags so far", time)], messages: [captionLine(analysis)] }),
  }));
}

// The result

function resultStep(analysis, results, choose) {
  const { tokens, parse } = analysis;

  function show(choices) {
    if (!analysis.tree) return { panes: [slotsPane(analysis, "result", "Result", Infinity)], messages: [captionLine(analysis)] };
    const readings = readingsOf(analysis, results, choices, parse?.chosen);
    const stages = readings.map((reading) => reading.finished());
    const places = stages.map(({ place }, side) => (readings[side].analysis === analysis ? place : undefined));
    const { message, ...compared } = choices.rival ? compare(tokens, readings, stages) : {};
    const beam = parse?.hasBeam ? beamSection(parse, parse.chosen.word, places[0], places[1], choices.follow, choose) : null;
    return {
      ...treePanes("result", tokens, stages, -1, choose),
      ...compared,
      dock: [results.length > 1 ? resultsSection(analysis, results, choices.rival, choose) : null, beam],
      messages: [message ?? captionLine(analysis)],
    };
  }

  return { label: "Result", word: -1, isLater: () => false, show };
}
