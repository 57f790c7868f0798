// Fits one or two drawings to their room. They show the same words at the same scale, and scroll together.

const READABLE = 0.8; // Words are left out, or must be scrolled to, so that the rest are this large.
const LEGIBLE = 0.7; // Words that must all be shown may shrink this far before they scroll.
const LARGEST_FIT = 1.3;
const MOST_LATEST = 40; // No window has room for more words than this.
const [START, END] = [{ word: 0, offset: -100 }, { word: Infinity }];

class Viewer {
  drawings = [];
  scale = 1;
  #across = null; // The anchor that the reader scrolled to, if any.
  #down = 0;

  // `zoom` is a scale, "whole", "scrolling" for all the words at a size that can be read, or "latest" for as many of the
  // last words as can be read. That one also keeps the `stressed` words, of which the first is scrolled to.
  show(drawings, zoom, stressed) {
    this.drawings = drawings;
    if (!drawings.length) return;
    if (zoom === "latest") this.#layLatest(this.#essential(stressed));
    else for (const drawing of drawings) drawing.lay(() => true);
    const least = { latest: LEGIBLE, scrolling: READABLE }[zoom] ?? 0;
    this.scale = typeof zoom === "number" ? zoom : Math.max(least, Math.min(LARGEST_FIT, this.#fit()));
    const usual = stressed.length ? { word: stressed[0], offset: -10 } : zoom === "scrolling" ? START : END;
    for (const drawing of drawings) {
      drawing.resize(this.scale);
      drawing.scrollTo(this.#across ?? usual, this.#down);
      drawing.canvas.onscroll = () => this.noteScrolling();
    }
  }

  // A reader who scrolls to the last word goes on seeing the last word.
  noteScrolling() {
    for (const drawing of this.drawings) {
      const { scrollLeft, scrollTop, scrollWidth, clientWidth } = drawing.canvas;
      const moved = readersScrolling(drawing.canvas);
      if (moved.across) this.#across = scrollLeft + clientWidth >= scrollWidth - 1 ? END : drawing.anchor(0);
      if (moved.down) this.#down = scrollTop / this.scale;
      if (!moved.across && !moved.down) continue;
      drawing.keepLabelsInView();
      for (const other of this.drawings) if (other !== drawing) other.scrollTo(this.#across ?? other.anchor(0), this.#down);
    }
  }

  forgetScrolling() {
    this.noteScrolling();
    [this.#across, this.#down] = [null, 0];
  }

  // Before zooming, so that what the reader scrolled to stays in the middle.
  holdMiddle() {
    this.noteScrolling();
    if (this.#across && this.#across !== END) this.#across = this.drawings[0].anchor(0.5);
  }

  // By shares of the view, in the drawing that has the furthest to go.
  scrollBy(across, down) {
    const extent = ({ canvas }) => (across ? canvas.scrollWidth : canvas.scrollHeight);
    const [drawing] = [...this.drawings].sort((one, other) => extent(other) - extent(one));
    drawing?.canvas.scrollBy(across * drawing.canvas.clientWidth, down * drawing.canvas.clientHeight);
    this.noteScrolling();
  }

  #fit() {
    return Math.min(...this.drawings.map(({ fit }) => fit));
  }

  // The words that are never left out: those stressed, each drawing's last, and one under every marked cell.
  #essential(stressed) {
    const words = [...stressed];
    for (const { start, end, mark } of this.drawings.flatMap(({ cells }) => cells)) {
      if (mark && !words.some((word) => start <= word && word < end)) words.push(start);
    }
    return new Set([...words, ...this.drawings.map(({ tokens }) => tokens.length - 1)]);
  }

  #layLatest(essential) {
    const layFrom = (first) => this.drawings.forEach((drawing) => drawing.lay((word) => word >= first || essential.has(word)));
    let high = Math.max(...this.drawings.map(({ tokens }) => tokens.length - 1));
    let low = Math.max(0, high + 1 - MOST_LATEST);
    for (let first = low; low < high; first = (low + high) >> 1) {
      layFrom(first);
      if (this.#fit() >= READABLE) high = first;
      else low = first + 1;
    }
    layFrom(low);
  }
}
