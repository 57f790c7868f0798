// The lists under the trees. They change the reader's choices through `choose`.

const TREES_LISTED = 6; // A title or a row names at most this many of a stack's trees.

const isPlace = (one, other) => one?.word === other.word && one.index === other.index;
const rootsOf = (cells) => cells.filter(({ isRoot }) => isRoot).sort((one, other) => one.start - other.start);

function rootLabels(roots, className) {
  const labels = roots.slice(-TREES_LISTED).map(({ category }) => code(category, className));
  return roots.length > TREES_LISTED ? ["… ", ...labels] : labels;
}

function phrase(words) {
  return element("bdi", "", (words.length > 6 ? [...words.slice(0, 3), "…", ...words.slice(-2)] : words).join(" "));
}

// A row that is clicked to be shown, and has a button that makes `rival` the rival.
function readingRow(cells, { isShown, isRival, rival, onclick }, choose) {
  const compare = button("Compare", (event) => {
    event.stopPropagation();
    choose({ rival: isRival ? null : rival });
  }, isRival);
  return tableRow([...cells, compare], isShown ? "shown" : isRival ? "rival" : "", { onclick });
}

// `shown` and `rival` are places, or undefined.
function beamSection(parse, word, shown, rival, isFollowing, choose) {
  const { size, hypotheses } = parse.words[word];
  const rows = hypotheses.map(({ rank, chosen, score, stack }, index) => {
    const place = { word, index };
    const from = word ? parse.at(parse.parent(place)).rank : "";
    const cells = [`${rank}${chosen ? " ★" : ""}`, score, from, wrapping(parse.supertag(place)), rootLabels(parse.roots(stack))];
    const onclick = () => choose({ follow: place });
    return readingRow(cells, { isShown: isPlace(shown, place), isRival: isPlace(rival, place), rival: place, onclick }, choose);
  });
  const release = button("Best at each word", () => choose({ follow: null }), !isFollowing);
  return section("beam", `Beam · ${rows.length} of ${size}`, release, table("Beam", ["rank", "score", "from", "supertag", "stack", ""], rows));
}

function actionsSection({ parse, tokens }, place) {
  const rows = parse.at(place).actions.flatMap(({ kind, rule, result, sites = [], site, end }) => [
    tableRow([[kind, " ", sites.length ? `site ${site + 1}` : rule && code(rule)], result && wrapping(result)]),
    ...sites.map((id, number) => {
      const { category, start } = parse.node(id);
      return tableRow([[`${number + 1} `, wrapping(category, number === site ? "site" : "candidate")], phrase(tokens.slice(start, end))], "offer");
    }),
  ]);
  const title = `${parse.hasBeam ? "Actions" : "The oracle's actions"} at “${tokens[place.word]}”`;
  return section("actions", title, null, table("Actions", ["action", "top of the stack"], rows));
}

// The n-best list, with the words at which each tree differs from the `analysis`, which is one of them.
function resultsSection(analysis, results, rival, choose) {
  const cellsOf = (one) => new Reading(one).finished().cells;
  const own = cellsOf(analysis);
  const rows = results.map((other) => {
    const { nth, score, tokens } = other;
    const { words } = differences([own, cellsOf(other)]);
    const cells = [nth + 1, score, words.map((word, index) => [index ? ", " : "", phrase([tokens[word]])])];
    const onclick = () => choose({ nth });
    return readingRow(cells, { isShown: other === analysis, isRival: rival?.nth === nth, rival: { nth }, onclick }, choose);
  });
  return section("results", `${results.length} results`, null, table("Results", ["result", "score", "differs at", ""], rows));
}
