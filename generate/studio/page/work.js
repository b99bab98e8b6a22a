// The designs, as the browser keeps them.

const storageKey = `stumper studio ${page.place}`;
const mostUndone = 200;

// work has a list of designs for each kind, and the place in it. It is all that a reload needs.
const work = { kind: page.kinds[0].name, kinds: {}, ...recall(storageKey) };
if (!page.kinds.some(k => k.name === work.kind)) work.kind = page.kinds[0].name;

function store() {
  if (!retain(storageKey, work)) tell("This browser has no room to keep the design across a reload. Save it.", true);
}

const blank = () => page.kinds.find(k => k.name === work.kind).blank;
const design = () => desk().designs[desk().at];

// desk gives the part of the work that is of the chosen kind.
function desk() {
  work.kinds[work.kind] ??= { designs: [blank()], at: 0, tool: "", title: "" };
  return work.kinds[work.kind];
}

function keep(next, replaces = false) {
  const d = desk();
  if (next === design()) return;
  d.designs = [...d.designs.slice(0, replaces ? d.at : d.at + 1), next].slice(-mostUndone);
  d.at = d.designs.length - 1;
  store();
}
