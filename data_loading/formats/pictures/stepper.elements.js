// Small builders. Strings become text nodes, so no token is ever read as markup.

const byId = (id) => document.getElementById(id);

function element(name, className, children = [], properties = {}) {
  const made = Object.assign(document.createElement(name), properties);
  if (className) made.className = className;
  for (const child of [children].flat(Infinity)) if (child != null) made.append(child);
  return made;
}

const code = (text, className = "") => element("code", className, text);
const note = (text) => element("p", "note", text);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const tableRow = (cells, className, properties) =>
  element("tr", className, cells.map((cell) => element("td", "", cell)), properties);

function button(label, onclick, pressed = null) {
  return element("button", "", label, { onclick, ariaPressed: pressed });
}

// `size` is from 0 to 1.
function bar(size) {
  const made = element("span", "bar");
  made.style.setProperty("--size", Math.max(0, size));
  return made;
}

function section(id, title, besideTitle, body, className = "") {
  return element("section", className, [element("div", "title", [element("h2", "", title), besideTitle]), body], { id });
}

function table(headings, rows) {
  const head = element("tr", "", headings.map((text) => element("th", "", text)));
  return element("div", "scroll", element("table", "", [element("thead", "", head), element("tbody", "", rows)]));
}

// Unlike `scrollIntoView`, this moves nothing sideways.
function scrollDownTo(entry) {
  const list = entry.closest(".scroll");
  const [inner, outer] = [entry, list].map((one) => one.getBoundingClientRect());
  list.scrollTop += Math.min(Math.floor(inner.top - outer.top), Math.max(0, Math.ceil(inner.bottom - outer.bottom)));
}
