// Each step builds its panes anew. This carries the reader's place over: what was scrolled, and what had the focus.

const SOUGHT = "tr.shown, tr:not(.shown) .site, .slot.current"; // A list scrolls as far as it must to show such an entry.
const lastScrolled = new WeakMap();

// Scrolls so that `readersScrolling` takes no notice.
function scrollQuietly(box, left, top) {
  box.scrollTo(left, top);
  lastScrolled.set(box, [box.scrollLeft, box.scrollTop]);
}

// Whether the reader has scrolled a box `across` or `down` since this was last asked. A box that grew has not been.
function readersScrolling(box) {
  const [left, top] = lastScrolled.get(box) ?? [0, 0];
  lastScrolled.set(box, [box.scrollLeft, box.scrollTop]);
  return {
    across: Math.abs(box.scrollLeft - Math.min(left, box.scrollWidth - box.clientWidth)) > 1,
    down: Math.abs(box.scrollTop - Math.min(top, box.scrollHeight - box.clientHeight)) > 1,
  };
}

// How far a list must scroll down to show the entry that is sought in it.
function distanceToSought(list) {
  const entry = list.querySelector(SOUGHT);
  if (!entry) return 0;
  const [inner, outer] = [entry.closest("tr") ?? entry, list].map((one) => one.getBoundingClientRect());
  return Math.min(Math.floor(inner.top - outer.top), Math.max(0, Math.ceil(inner.bottom - outer.bottom)));
}

class Keeper {
  #places = new Map(); // Each list's `top`, and whether the reader has `left` its sought entry.

  constructor() {
    for (const [, list] of this.#lists()) readersScrolling(list); // Those of another sentence.
  }

  // Runs `rebuild`, and puts the reader back.
  keep(rebuild) {
    const refocus = this.#noteFocus();
    const [scrolled, dock] = [scrollY, byId("dock").getBoundingClientRect()];
    this.#noteLists();
    rebuild();
    for (const [name, list] of this.#lists()) {
      const { top = 0, left = false } = this.#places.get(name) ?? {};
      scrollQuietly(list, 0, top);
      if (left || !distanceToSought(list)) continue;
      scrollQuietly(list, 0, list.scrollTop + distanceToSought(list));
      this.#places.set(name, { top: list.scrollTop });
    }
    refocus();
    // A reader who scrolled the page down to the lists finds them where they were, whatever grew above them.
    const holdsDock = scrolled && dock.height && dock.top < innerHeight / 2 && !byId("dock").hidden;
    scrollTo(0, holdsDock ? scrollY + byId("dock").getBoundingClientRect().top - dock.top : scrolled);
  }

  // Makes the lists show their sought entries again.
  seek() {
    this.#noteLists();
    for (const place of this.#places.values()) place.left = false;
  }

  #lists() {
    return [...document.querySelectorAll("section .scroll:not(.canvas)")].map((list) => [list.closest("section").id, list]);
  }

  #noteLists() {
    for (const [name, list] of this.#lists()) {
      if (readersScrolling(list).down) this.#places.set(name, { top: list.scrollTop, left: distanceToSought(list) !== 0 });
    }
  }

  // Gives a function that focuses what then stands in the same place.
  #noteFocus() {
    const focused = document.activeElement;
    const part = focused.closest("#message > *, section");
    if (!part) return () => {};
    const [area, kind] = [part.parentNode, focused.matches("button") ? "button" : ".scroll"];
    const [partIndex, index] = [[...area.children].indexOf(part), [...part.querySelectorAll(kind)].indexOf(focused)];
    return () => area.children[partIndex]?.querySelectorAll(kind)[index]?.focus({ preventScroll: true });
  }
}
