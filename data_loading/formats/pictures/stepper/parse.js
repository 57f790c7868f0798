// A parse's trees and beams, from the data that the Python side describes. Nothing here touches the page.
// A *place* is a hypothesis: its `word`, and its `index` among those listed at that word.

class Parse {
  constructor({ words, stacks, nodes }) {
    Object.assign(this, { words, stacks, nodes });
    this.hasBeam = "size" in words[0];
    this.chosen = { word: words.length - 1, index: words.at(-1).hypotheses.findIndex(({ chosen }) => chosen) };
    // What each word makes the best hypothesis change its mind about.
    this.revisions = words.map((_, word) =>
      word ? this.retagged({ word: word - 1, index: 0 }, this.parent({ word, index: 0 })) : [],
    );
  }

  at({ word, index }) {
    return this.words[word].hypotheses[index];
  }

  parent(place) {
    return { word: place.word - 1, index: this.at(place).parent };
  }

  supertag(place) {
    return this.at(place).actions.find(({ kind }) => kind === "TAG").result;
  }

  // The same reading at another word: the hypothesis's ancestor, or its best descendant. If the beam has dropped
  // them all by then, this is the last one that it held.
  traced(place, word) {
    while (place.word > word) place = this.parent(place);
    for (let family = [place.index]; place.word < word; ) {
      const next = this.words[place.word + 1].hypotheses;
      family = [...next.keys()].filter((index) => family.includes(next[index].parent));
      if (!family.length) break;
      place = { word: place.word + 1, index: family[0] };
    }
    return place;
  }

  // The words, from left to right, to which two hypotheses give different supertags.
  retagged(one, other) {
    const found = [];
    const word = Math.min(one.word, other.word);
    [one, other] = [this.traced(one, word), this.traced(other, word)];
    for (; one.index !== other.index && one.word >= 0; [one, other] = [this.parent(one), this.parent(other)]) {
      const [from, to] = [this.supertag(one), this.supertag(other)];
      if (from !== to) found.push({ word: one.word, from, to });
    }
    return found.reverse();
  }

  node(id) {
    const [category, rule, start, left] = this.nodes[id];
    return { id, category, rule, start, left };
  }

  // A stack's trees, from left to right. Each is a right spine, whose nodes hold their left children.
  spines(stack) {
    const spines = [];
    for (; stack; stack = this.stacks[stack][1]) spines.push(this.stacks[stack][0]);
    return spines.reverse();
  }

  roots(stack) {
    return this.spines(stack).map(([root]) => this.node(root));
  }

  // The nodes of a stack's trees, each with its `end` and its `height` above the words.
  cells(stack) {
    return this.spines(stack).flatMap((spine) => {
      const order = [];
      const pending = [...spine].reverse();
      while (pending.length) {
        const node = this.node(pending.pop());
        if (node.rule !== "folded") order.push(node);
        pending.push(...[...node.left].reverse());
      }
      const built = [];
      for (const node of order.reverse()) {
        const children = node.rule === "lex" ? [] : built.splice(node.left.length ? -2 : -1);
        node.end = Math.max(node.start + 1, ...children.map((child) => child.end));
        node.height = Math.max(-1, ...children.map((child) => child.height)) + 1;
        built.push(node);
      }
      built[0].isRoot = true;
      return order;
    });
  }
}
