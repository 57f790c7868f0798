// Readings, and how two differ. Nothing here touches the page.
// A *stage* is a reading at one step: its `title`, its `cells` over so many `words`, and any `meaning`, `note` and `place`.

const cellKey = ({ start, end, category }) => `${start} ${end} ${category}`;
const resultName = ({ nth, among }) => (among > 1 ? `Result ${nth + 1}` : "Result");

class Reading {
  // The reading that passes through a place in the analysis's beam. By default, it is the one that gives its result.
  constructor(analysis, place = analysis.parse?.chosen) {
    Object.assign(this, { analysis, place });
  }

  at(word) {
    const { parse, tokens } = this.analysis;
    if (!parse) return this.finished();
    const place = parse.traced(this.place, word);
    const { rank, stack, meaning } = parse.at(place);
    const stage = { title: rank ? `Rank ${rank}` : "Stack", cells: parse.cells(stack), words: place.word + 1, meaning, place };
    if (place.word === word) return stage;
    return { ...stage, title: "Dropped", isDropped: true, note: `This reading left the beam at “${tokens[place.word + 1]}”.` };
  }

  // Its tree in normal form, unless the beam dropped it.
  finished() {
    const { parse, tokens } = this.analysis;
    const place = parse?.traced(this.place, parse.chosen.word);
    if (place && place.word < parse.chosen.word) return this.at(parse.chosen.word);
    const { finished, rank } = place ? parse.at(place) : {};
    const { tree, meaning, note } = finished ?? this.analysis;
    const cells = tree.map(([start, end, category, rule, height, isRoot]) => ({ start, end, category, rule, height, isRoot }));
    return { title: finished ? `Rank ${rank}, finished` : resultName(this.analysis), cells, words: tokens.length, meaning, note, place };
  }
}

// For each word that begins the right half of a constituent: that constituent's `start` and `end`, and the half's
// `category`. The starts alone fix a tree's shape, so a phrase that attaches elsewhere changes just one of them.
function joins(cells) {
  const ordered = [...cells].sort((one, other) => one.start - other.start || one.height - other.height);
  const highest = new Map(ordered.map(({ start, end, category }) => [`${start} ${end}`, category]));
  const found = new Map();
  ordered.forEach(({ start, end }, index) => {
    const left = ordered[index - 1];
    if (left?.start === start && left.end < end) found.set(left.end, { start, end, category: highest.get(`${left.end} ${end}`) });
  });
  return found;
}

// How two lists of cells differ. `retagged` has the words with two supertags. Each of the `attachments` is a phrase,
// from `word` to `end`, that joins words with two `starts`. `own` has, for each list, the keys that the other lacks.
// `words` are the retagged ones and the phrases' first, or failing those, the first of the lowest cell that differs.
function differences(both) {
  const keys = both.map((cells) => new Set(cells.map(cellKey)));
  const unshared = both.map((cells, side) => cells.filter((cell) => !keys[1 - side].has(cellKey(cell))));
  const ascending = (words) => [...new Set(words)].sort((one, other) => one - other);
  const retagged = ascending(unshared.flat().filter(({ height }) => !height).map(({ start }) => start));
  const [joined, joinedOtherwise] = both.map(joins);
  const attachments = [...joined].flatMap(([word, one]) => {
    const other = joinedOtherwise.get(word);
    const isMoved = other && other.start !== one.start && other.category === one.category && !retagged.includes(word);
    return isMoved ? [{ word, end: Math.min(one.end, other.end), starts: [one.start, other.start] }] : [];
  });
  const words = ascending([...retagged, ...attachments.map(({ word }) => word)]);
  const [lowest] = unshared.flat().sort((one, other) => one.height - other.height);
  if (lowest && !words.length) words.push(lowest.start);
  return { retagged, attachments, words, own: unshared.map((cells) => new Set(cells.map(cellKey))) };
}
