// One derivation, laid out by the browser's grid.
// A *cell* is a category over the words `start` to `end`, with its `rule`, `height`, `isRoot` and any `mark`.

const THICKEST_LINE = 5; // Before scaling.

class Drawing {
  // `current` is the word to stress, if any.
  constructor(tokens, cells, current) {
    Object.assign(this, { tokens, current, scale: 1 });
    this.cells = [...cells].sort((one, other) => one.height - other.height || one.start - other.start);
    this.canvas = scroller("Tree", [], "canvas");
  }

  // Draws the words that `isShown` accepts. Each run of the others becomes one gap, two columns wide, so that a cell
  // which ends in it can stand beside one which starts there.
  lay(isShown) {
    this.grid = element("div", "trees");
    this.heads = []; // The top row: each word or gap, with its first `word`.
    this.labels = [];
    const lines = [1]; // The grid's line before each word.
    const shownBefore = [0];
    for (let start = 0, end = 1; start < this.tokens.length; start = end++) {
      const [from, isWord] = [lines[start], isShown(start)];
      while (!isWord && end < this.tokens.length && !isShown(end)) end++;
      for (let at = start + 1; at <= end; at++) {
        lines.push(from + (isWord || at < end ? 1 : 2));
        shownBefore.push(shownBefore[start] + Number(isWord));
      }
      const text = this.tokens.slice(start, end).join(" ");
      const head = isWord ? element("div", start === this.current ? "word current" : "word", text) : element("div", "elided", `+${end - start}`, { title: text });
      this.heads.push({ word: start, head });
      this.#put(head, 1, from, lines[end]);
    }

    const filled = Array(lines.at(-1)).fill(1); // Each column's last row so far.
    const drawn = new Set();
    for (const { start, end, category, rule, height, isRoot, mark } of this.cells) {
      const [from, to, shown] = [lines[start], lines[end], shownBefore[end] - shownBefore[start]];
      // Of the cells that differ only in how far they reach into a gap, the lowest stands for the rest.
      const [isCut, kind] = [shown < end - start, `${shownBefore[start]} ${shown} ${mark}`];
      if (!shown || (isCut && drawn.has(kind) && !isRoot && mark !== "candidate")) continue;
      if (isCut) drawn.add(kind);
      const row = 1 + Math.max(...filled.slice(from, to));
      const label = code(category, classes({ category: true, root: isRoot, [mark]: mark }));
      filled.fill(row, from, to);
      if (to - from > 1) this.labels.push(label);
      const line = height ? element("div", classes({ rule: true, cut: isCut, own: mark === "regrouped" }), rule) : null;
      this.#put(element("div", "", [line, label]), row, from, to);
    }
    this.canvas.replaceChildren(element("div", "frame", this.grid));
  }

  #put(child, row, from, to) {
    child.style.gridArea = `${row} / ${from} / auto / ${to}`;
    this.grid.append(child);
  }

  // The scale at which all that is laid out is in view.
  get fit() {
    const { offsetWidth, offsetHeight } = this.canvas;
    return Math.min((offsetWidth - 1) / this.grid.offsetWidth, (offsetHeight - 1) / this.grid.offsetHeight);
  }

  resize(scale) {
    const [width, height] = [this.grid.offsetWidth * scale, this.grid.offsetHeight * scale];
    this.scale = scale;
    this.grid.style.transform = `scale(${scale})`;
    // Firefox drops a line that is scaled to less than a pixel.
    this.grid.style.setProperty("--hair", `${Math.min(THICKEST_LINE, Math.max(1, 1 / scale))}px`);
    Object.assign(this.grid.parentNode.style, { width: `${width}px`, height: `${height}px` });
  }

  // The `word` that lies a `share` of the way across the view, and how far into its column that is. Unlike a number of
  // pixels, this means the same at another step, at another scale and in another reading.
  anchor(share) {
    const across = (this.canvas.scrollLeft + share * this.canvas.clientWidth) / this.scale;
    const { word, head } = this.heads.filter((one) => one.head.offsetLeft <= across).pop() ?? this.heads[0];
    return { word, offset: across - head.offsetLeft, share };
  }

  // `down` is measured at a scale of 1.
  scrollTo({ word, offset = 0, share = 0 }, down) {
    const { head } = this.heads.filter((one) => one.word <= word).pop();
    const left = word < this.tokens.length ? (head.offsetLeft + offset) * this.scale - share * this.canvas.clientWidth : this.canvas.scrollWidth;
    scrollQuietly(this.canvas, left, down * this.scale);
    this.keepLabelsInView();
  }

  // The words stay at the top, and a wide constituent's label moves to the middle of the part that is in view.
  keepLabelsInView() {
    const view = this.canvas.getBoundingClientRect();
    const down = this.canvas.scrollTop / this.scale;
    const shifts = this.labels.map((label) => {
      const span = label.parentNode.getBoundingClientRect();
      const slack = (span.width - label.getBoundingClientRect().width) / 2;
      const shift = (Math.max(span.left, view.left) - span.left + Math.min(span.right, view.right) - span.right) / 2;
      return Math.max(-slack, Math.min(slack, shift)) / this.scale;
    });
    this.labels.forEach((label, index) => (label.style.transform = `translateX(${shifts[index]}px)`));
    for (const { head } of this.heads) head.style.top = `${down}px`;
  }
}
