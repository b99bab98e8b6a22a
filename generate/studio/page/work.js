// The designs, as the browser keeps them. Each tab has its own in its session, so that none can overwrite another's.
// It also leaves a short copy among the browser's, from which a new tab starts, and which Open offers.

const storageKey = `stumper studio ${page.place}`;
const mostUndone = 200;
const mostCopies = 12;
const copiedSteps = 20;

// copies returns those that tabs have left, the latest first.
function copies() {
  const isCopy = key => key === storageKey || key.startsWith(storageKey + "\n");
  const all = Object.keys(localStorage)
    .filter(isCopy)
    .map(key => ({ time: 0, kinds: {}, ...recall(key), key }));
  return all.sort((a, b) => b.time - a.time);
}

// work has a list of designs for each kind, and the place in it. It is all that a reload needs.
const ownWork = recall(storageKey, sessionStorage);
const work = { kind: page.kinds[0].name, kinds: {}, ...(ownWork ?? copies()[0]) };
if (!page.kinds.some(k => k.name === work.kind)) work.kind = page.kinds[0].name;

// A tab that was duplicated has the session of another, so only a reload goes on with the same copy.
const isReloaded = ownWork && performance.getEntriesByType("navigation")[0]?.type === "reload";
if (!isReloaded) work.key = `${storageKey}\n${Date.now()} ${Math.random()}`;

// within returns the work with only so many steps on either side of each design.
function within(steps) {
  const cut = d => {
    const [from, to] = [Math.max(d.at - steps, 0), d.at + steps + 1];
    return { ...d, at: d.at - from, designs: d.designs.slice(from, to), titles: d.titles?.slice(from, to) };
  };
  return { ...work, kinds: Object.fromEntries(Object.entries(work.kinds).map(([name, d]) => [name, cut(d)])) };
}

function store() {
  const isKept = [mostUndone, copiedSteps, 0].some(steps => retain(storageKey, within(steps), sessionStorage));
  if (!isKept) tell("This browser has no room to keep the design across a reload. Save it.", true);
}

// storeChange is for when a design or its title has changed.
function storeChange() {
  const copyOf = steps => ({ ...within(steps), saving: undefined });
  work.time = Date.now();
  store();
  if (!retain(work.key, copyOf(copiedSteps))) retain(work.key, copyOf(0));
  for (const { key } of copies().slice(mostCopies)) localStorage.removeItem(key);
}

const blank = () => page.kinds.find(k => k.name === work.kind).blank;
const design = () => desk().designs[desk().at];
const titleOf = d => d.titles?.[d.at] ?? d.title;

// desk gives the part of the work that is of the chosen kind. Each of its designs has a title.
function desk() {
  const d = (work.kinds[work.kind] ??= { designs: [blank()], at: 0, tool: "", title: "" });
  d.titles ??= d.designs.map(() => d.title); // 1.1.0 kept one for them all
  return d;
}

// setTitle names the design, and the steps before and after it that had the same title, so that Undo keeps it.
function setTitle(title) {
  const { titles, at } = desk();
  const isOther = other => other !== titles[at];
  const from = titles.slice(0, at).findLastIndex(isOther) + 1;
  const length = titles.slice(at).findIndex(isOther);
  titles.fill(title, from, length < 0 ? titles.length : at + length);
  storeChange();
}

function keep(next, { replaces = false, title = titleOf(desk()) } = {}) {
  const d = desk();
  if (next === design() && title === titleOf(d)) return;
  const added = (list, item) => [...list.slice(0, replaces ? d.at : d.at + 1), item].slice(-mostUndone);
  [d.designs, d.titles] = [added(d.designs, next), added(d.titles, title)];
  d.at = d.designs.length - 1;
  storeChange();
}

// unsavedElsewhere lists the designs of this kind that other tabs have left, open or closed.
function unsavedElsewhere() {
  const isSeen = new Set([blank(), design()]);
  return copies().flatMap(({ key, time, kinds: { [work.kind]: d } }) => {
    const left = d?.designs[d.at];
    if (!d || key === work.key || isSeen.has(left)) return [];
    isSeen.add(left);
    return { key, time, design: left, title: titleOf(d) };
  });
}
