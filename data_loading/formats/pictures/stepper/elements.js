// Small builders. Strings become text nodes, so no token is ever read as markup.

const byId = (id) => document.getElementById(id);

function element(name, className, children = [], properties = {}) {
  const made = Object.assign(document.createElement(name), properties);
  if (className) made.className = className;
  for (const child of [children].flat(Infinity)) if (child != null) made.append(child);
  return made;
}

const code = (text, className = "") => element("code", className, text);
// A category that wraps after its slashes.
const wrapping = (text, className) => code(text.match(/[^/\\]*[/\\]?/g).map((part) => [part, element("wbr")]), className);
const note = (text) => element("p", "note", text);
const classes = (wanted) => Object.keys(wanted).filter((name) => wanted[name]).join(" ");
const tableRow = (cells, className, properties) =>
  element("tr", className, cells.map((cell) => element("td", "", cell)), properties);

function button(label, onclick, pressed = null) {
  const made = element("button", "", label, { onclick });
  if (pressed !== null) made.setAttribute("aria-pressed", pressed);
  return made;
}

// A box that scrolls, and that the Tab key reaches.
function scroller(label, children, className = "") {
  const made = element("div", `scroll ${className}`, children, { tabIndex: 0 });
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", label);
  return made;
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

function table(label, headings, rows) {
  const head = element("tr", "", headings.map((text) => element("th", "", text)));
  return scroller(label, element("table", "", [element("thead", "", head), element("tbody", "", rows)]));
}
