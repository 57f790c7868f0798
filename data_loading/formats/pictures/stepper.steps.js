// What each step shows. A step has a `label`, its `word`, a test `isLater` for words not yet reached, and `show`,
// which takes the reader's choices and gives the `panes`, their `drawings`, the `dock`, a `message`, and the words
// that it `rereads`. A step changes those choices through `choose`.

const TREES_LISTED = 6; // A title or a row of the beam names at most this many of a stack's trees.

function stepsOf(analysis, parse, choose) {
  const words = parse?.words.map((_, word) => wordStep(analysis, parse, word, choose)) ?? [];
  return [...words, ...insertionSteps(analysis), resultStep(analysis)];
}

function rootLabels(roots, className) {
  const labels = roots.slice(-TREES_LISTED).map(({ category }) => code(category, className));
  return roots.length > TREES_LISTED ? ["… ", ...labels] : labels;
}

const meaningLine = (term) => (term ? element("p", "meaning", term, { title: "Meaning", dir: "ltr" }) : null);

// Parses

function wordStep({ tokens, caption }, parse, word, choose) {
  const best = { word, index: 0 };
  const revisions = parse.revisions[word];

  function pane(id, place, other) {
    const { rank, stack, actions, meaning } = parse.at(place);
    const dropped = place.word < word;
    const tagMarks = new Map(other ? parse.differences(place, other).map((found) => [found.word, "differs"]) : []);
    if (!dropped && place.index === 0) for (const found of revisions) tagMarks.set(found.word, "revised");
    const siteMarks = new Map();
    for (const { sites, site } of actions.filter(({ sites }) => sites)) {
      sites.forEach((node, number) => siteMarks.set(node, number === site ? "site" : (siteMarks.get(node) ?? "candidate")));
    }
    const cells = parse.cells(stack);
    for (const cell of cells) cell.mark = (cell.height ? null : tagMarks.get(cell.start)) ?? siteMarks.get(cell.id);
    const drawing = new Drawing(tokens.slice(0, place.word + 1), cells, word);
    const title = dropped ? "Dropped" : rank ? `Rank ${rank}` : "Stack";
    const close = id === "rival" ? button("Close", () => choose({ rival: null })) : null;
    const fate = dropped ? note(`This reading left the beam at “${tokens[place.word + 1]}”.`) : null;
    const isSame = close && place.word === other.word && place.index === other.index;
    const beside = [rootLabels(parse.roots(stack), "top"), close];
    const remark = fate ?? (isSame ? note("Here the two readings are one hypothesis.") : null);
    return [section(id, title, beside, [remark, drawing.canvas, meaningLine(meaning)], dropped ? "dropped" : ""), drawing];
  }

  function beamSection(shown, rival, following) {
    const { size, hypotheses } = parse.words[word];
    const rows = hypotheses.map(({ rank, chosen, score, stack }, index) => {
      const place = { word, index };
      const [isShown, isRival] = [shown, rival].map((one) => one?.word === word && one.index === index);
      const compare = button("Compare", (event) => {
        event.stopPropagation();
        choose({ rival: isRival ? null : place });
      }, isRival);
      const from = word ? parse.at(parse.parent(place)).rank : "";
      const cells = [`${rank}${chosen ? " ★" : ""}`, score, from, code(parse.supertag(place)), rootLabels(parse.roots(stack)), compare];
      return tableRow(cells, isShown ? "shown" : isRival ? "rival" : "", { onclick: () => choose({ follow: place }) });
    });
    const release = button("Best at each word", () => choose({ follow: null }), !following);
    return section("beam", `Beam · ${rows.length} of ${size}`, release, table(["rank", "score", "from", "supertag", "stack", ""], rows));
  }

  function actionsSection(place) {
    const rows = parse.at(place).actions.flatMap(({ kind, rule, result, sites = [], site, end }) => [
      tableRow([[kind, " ", sites.length ? `site ${site + 1}` : rule && code(rule)], result && code(result)]),
      ...sites.map((id, number) => {
        const { category, start } = parse.node(id);
        const words = tokens.slice(start, end);
        if (words.length > 6) words.splice(3, words.length - 5, "…");
        return tableRow([[`${number + 1} `, code(category, number === site ? "site" : "candidate")], words.join(" ")], "offer");
      }),
    ]);
    const title = `${parse.hasBeam ? "Actions" : "The oracle's actions"} at “${tokens[place.word]}”`;
    return section("actions", title, null, table(["action", "top of the stack"], rows));
  }

  function reanalysisMessage() {
    const changes = revisions.map(({ word: at, from, to }) => [" ", element("bdi", "", tokens[at]), code(from), "→ ", code(to, "revised")]);
    const compare = button("Compare", () => choose({ follow: null, rival: { word: word - 1, index: 0 } }));
    return [element("b", "turn", "↺ Reanalysis "), compare, changes];
  }

  return {
    label: `Word ${word + 1} of ${tokens.length}`,
    word,
    isLater: (at) => at > word,
    show(choices) {
      const shown = choices.follow ? parse.traced(choices.follow, word) : best;
      const rival = choices.rival && parse.traced(choices.rival, word);
      const panes = [pane("stack", shown, rival), ...(rival ? [pane("rival", rival, shown)] : [])];
      return {
        panes: panes.map(([made]) => made),
        drawings: panes.map(([, drawing]) => drawing),
        dock: [parse.hasBeam ? beamSection(shown, rival, choices.follow) : null, actionsSection(shown)],
        message: revisions.length ? reanalysisMessage() : `Sentence ${caption}`,
        rereads: revisions.map((found) => found.word),
      };
    },
  };
}

// Tags

function slotsPane({ tokens, slots }, id, title, time) {
  const made = slots.map(({ tag, step, confidence }, at) => {
    const order = step == null ? null : element("small", "", step ? `step ${step}` : "pinned");
    const sure = confidence && step !== 0 ? [element("small", "", `confidence ${confidence}`), bar(confidence)] : null;
    const state = step > time ? "open" : step && step === time ? "current" : "";
    return element("div", `slot ${state}`, [element("bdi", "word", tokens[at]), code(tag), order, sure]);
  });
  return section(id, title, null, element("div", "scroll", element("div", "slots", made)));
}

function insertionSteps(analysis) {
  const steps = analysis.slots?.map(({ step }) => step) ?? [null];
  const times = steps.includes(null) ? [] : [...new Set([0, ...steps])].sort((a, b) => a - b);
  return times.map((time) => ({
    label: `Step ${time} of ${times.at(-1)}`,
    word: time ? steps.indexOf(time) : -1,
    isLater: (at) => steps[at] > time,
    show: () => ({ panes: [slotsPane(analysis, "slots", "Tags so far", time)], message: `Sentence ${analysis.caption}` }),
  }));
}

// The result

function resultStep(analysis) {
  function show() {
    const message = `Sentence ${analysis.caption}`;
    if (!analysis.tree) return { panes: [slotsPane(analysis, "result", "Result", Infinity)], message };
    const cells = analysis.tree.map(([start, end, category, rule, height, isRoot]) => ({ start, end, category, rule, height, isRoot }));
    const roots = cells.filter(({ isRoot }) => isRoot).sort((one, other) => one.start - other.start);
    const drawing = new Drawing(analysis.tokens, cells, -1);
    const body = [analysis.note ? note(analysis.note) : null, drawing.canvas, meaningLine(analysis.meaning)];
    return { panes: [section("result", "Result", rootLabels(roots, "top"), body)], drawings: [drawing], message };
  }
  return { label: "Result", word: -1, isLater: () => false, show };
}
