// Derivations, drawn to suit the room that they have.
// A *cell* is a category over the words `start` to `end`, with its `rule`, `height`, `isRoot` and any `mark`.

const READABLE = 0.8; // The latest words are drawn at least this large.
const LARGEST_FIT = 1.3;
const SCROLL_BAR = 18;
const MOST_LATEST = 40; // No window has room for more words than this.

class Drawing {
  // `current` is the word to stress, if any.
  constructor(tokens, cells, current) {
    Object.assign(this, { tokens, cells, current, scale: 1 });
    this.canvas = element("div", "scroll canvas", [], { tabIndex: -1, onscroll: () => this.#keepLabelsInView() });
  }

  // `zoom` is a scale, "whole", "latest" for as many of the last words as can be read, or "scrolling" for all the words
  // from the first, at a size that can be read if the height allows it.
  draw(zoom) {
    this.#lay(zoom === "latest" ? this.#firstReadable() : 0);
    const least = zoom === "scrolling" ? Math.min(READABLE, (this.canvas.offsetHeight - SCROLL_BAR) / this.grid.offsetHeight) : 0;
    this.#resize(typeof zoom === "number" ? zoom : Math.max(least, Math.min(LARGEST_FIT, this.#fit())));
    this.canvas.scrollLeft = zoom === "scrolling" ? 0 : this.canvas.scrollWidth;
    this.#keepLabelsInView();
  }

  // The share of the drawing's width that lies left of the middle of the view.
  get centre() {
    return (this.canvas.scrollLeft + this.canvas.clientWidth / 2) / this.canvas.scrollWidth;
  }

  set centre(share) {
    this.canvas.scrollLeft = share * this.canvas.scrollWidth - this.canvas.clientWidth / 2;
    this.#keepLabelsInView();
  }

  #firstReadable() {
    let [low, high] = [Math.max(0, this.tokens.length - MOST_LATEST), this.tokens.length - 1];
    for (let first = low; low < high; first = (low + high) >> 1) {
      this.#lay(first);
      if (this.#fit() >= READABLE) high = first;
      else low = first + 1;
    }
    return low;
  }

  #fit() {
    const { offsetWidth, offsetHeight } = this.canvas;
    return Math.min((offsetWidth - 1) / this.grid.offsetWidth, (offsetHeight - 1) / this.grid.offsetHeight);
  }

  #resize(scale) {
    const [width, height] = [this.grid.offsetWidth * scale, this.grid.offsetHeight * scale];
    this.scale = scale;
    this.grid.style.scale = scale;
    Object.assign(this.grid.parentNode.style, { width: `${width}px`, height: `${height}px` });
  }

  // The browser's grid works out the columns. The words before `first` share one. Of the cells that reach into it,
  // only the lowest, the root and the marked ones are drawn.
  #lay(first) {
    const reaching = this.cells.filter(({ start, end }) => start < first && end > first);
    const lowest = Math.min(...reaching.map(({ height }) => height));
    const cells = [
      ...this.cells.filter(({ start }) => start >= first),
      ...reaching.filter(({ height, isRoot, mark }) => height === lowest || isRoot || mark),
    ].sort((one, other) => one.height - other.height || one.start - other.start);

    const column = (word) => (first ? Math.max(word - first + 2, 1) : word + 1);
    const filled = Array(column(this.tokens.length)).fill(1); // Each column's last row so far.
    this.grid = element("div", "trees");
    this.labels = [];
    const place = (child, row, from, to) => {
      child.style.gridArea = `${row} / ${from} / auto / ${to}`;
      this.grid.append(child);
    };
    if (first) place(element("div", "elided", `+${first}`, { title: this.tokens.slice(0, first).join(" ") }), 1, 1, 2);
    for (let at = first; at < this.tokens.length; at++) {
      place(element("div", at === this.current ? "word current" : "word", this.tokens[at]), 1, column(at), column(at + 1));
    }
    for (const { start, end, category, rule, height, isRoot, mark } of cells) {
      const [from, to] = [column(start), column(end)];
      const row = 1 + Math.max(...filled.slice(from, to));
      const label = code(category, `category ${isRoot ? "root" : ""} ${mark ?? ""}`);
      filled.fill(row, from, to);
      if (to - from > 1) this.labels.push(label);
      place(element("div", start < first ? "open-ended" : "", [height ? element("div", "rule", rule) : null, label]), row, from, to);
    }
    this.canvas.replaceChildren(element("div", "frame", this.grid));
  }

  // A wide constituent's label moves to the middle of the part that is in view.
  #keepLabelsInView() {
    const view = this.canvas.getBoundingClientRect();
    const shifts = this.labels.map((label) => {
      const span = label.parentNode.getBoundingClientRect();
      const slack = (span.width - label.getBoundingClientRect().width) / 2;
      const shift = (Math.max(span.left, view.left) - span.left + Math.min(span.right, view.right) - span.right) / 2;
      return Math.max(-slack, Math.min(slack, shift)) / this.scale;
    });
    this.labels.forEach((label, index) => (label.style.translate = `${shifts[index]}px`));
  }
}
