const has = field => page.items.some(item => item[field] !== undefined);
const kept = page.items.filter(item => !item.rejected);
const rejects = page.items.filter(item => item.rejected);
const filters = ["list", "find", "level", "style", "symmetry", "reason", "sort", "reverse", "picked"];
const address = new Address(Object.fromEntries([...filters, "keys", "view"].map(key => [key, ""])), draw);
const cards = new Batches(byId("cards"), byId("more"), 96, card);
const viewed = () => page.items.find(item => item.name === address.state.view);
let shown = [];
let lastViewed;

const orders = {
  size: ["key size", item => item.size],
  hardness: ["hardness", item => -item.hardness],
  points: ["points", item => -item.points],
  level: ["level", item => -levels.indexOf(item.level)],
};

function heading(item) {
  const name = page.pick ? item.name : "Problem " + item.name;
  return item.title ? `${name}: ${item.title}` : name;
}

function hardnessOf(item) {
  const hardness = item.hardness.toFixed(2);
  if (item.solvers === undefined) return ["Estimated hardness", hardness];
  const solvers = item.solvers < 0.5 ? "hardly any" : "about " + Math.round(item.solvers);
  return ["Entrants", `${solvers} would solve it (hardness ${hardness})`];
}

function facts(item, isLarge) {
  const pairs = [
    item.rejected && ["Rejected", item.why],
    item.level && [item.rejected ? "Aimed at" : "Level", item.level],
    item.solver && (isLarge || !item.rejected) && ["Solver", item.solver],
    item.hardness !== undefined && (isLarge || !item.rejected) && hardnessOf(item),
    item.size && ["Key size", item.size + " bytes"],
    item.points !== undefined && (isLarge || !item.rejected) && ["Setter's points", String(Math.round(item.points))],
    item.style && item.style !== "plain" && ["Style", item.style],
    ...Object.entries(item.parameters ?? {}).map(([name, value]) => [name, String(value)]),
    item.symmetry && item.symmetry !== "none" && ["Symmetry", item.symmetry],
    item.turned && ["Picture", "turned upright"],
  ];
  return pairs
    .filter(Boolean)
    .map(([label, value]) => element("p", {}, element("span", { className: "muted" }, label + ": "), value));
}

function thumbnail(item) {
  if (address.state.keys && item.keyPicture) {
    return element("img", { className: "whole", loading: "lazy", alt: heading(item), src: item.keyPicture.src });
  }
  const image = panel(item.picture, 0, heading(item));
  if (item.zoom) image.style.scale = item.zoom;
  return image;
}

function card(item) {
  const open = element(
    "button",
    { className: "open", onclick: () => address.set({ view: item.name }) },
    thumbnail(item),
  );
  const box =
    page.pick &&
    element("input", {
      type: "checkbox",
      autocomplete: "off",
      value: item.name,
      checked: picks.names.has(item.name),
      onchange: () => tick(item, box.checked),
    });
  const name = element(page.pick ? "label" : "span", { className: "name" }, box, item.name);
  const title = item.title && element("p", {}, element("b", { className: "title" }, item.title));
  const [first, ...others] = item.picture.labels;
  const parts = others.length > 0 && element("p", {}, first); // it tells of what the thumbnail leaves out
  const save = element(
    "button",
    {
      className: "link download",
      ariaLabel: "Download problem " + item.name,
      onclick: () => download(item.file, item.problem),
    },
    "Download",
  );
  return element(
    "li",
    { className: "card" },
    open,
    element("div", { className: "about" }, name, title, parts, ...facts(item, false)),
    save,
  );
}

function drawList(state) {
  const isRejects = state.list === "rejects" && rejects.length > 0;
  const list = isRejects ? rejects : kept;
  const passesReason = item => !isRejects || !state.reason || item.rejected === state.reason;
  const passesPicked = item => !state.picked || picks.names.has(item.name);
  const passesSymmetry = item => !state.symmetry || item.symmetry === state.symmetry;
  shown = list.filter(item => passesFilters(state, item) && passesSymmetry(item));
  shown = shown.filter(item => passesReason(item) && passesPicked(item));
  const rank = orders[state.sort]?.[1];
  if (rank) shown.sort((a, b) => rank(a) - rank(b));
  if (state.reverse) shown.reverse();
  const noun = isRejects ? "rejected candidate" : page.pick ? "puzzle" : "problem";
  showCount(shown.length, list.length, noun);
  byId("show-kept").ariaPressed = !isRejects;
  byId("show-rejects").ariaPressed = isRejects;
  byId("reason").parentElement.hidden = !isRejects;
  cards.show(shown);
}

function drawKeys(state) {
  const isOn = state.keys !== "" && has("key");
  byId("cards").classList.toggle("wide", isOn);
  byId("view-keys").checked = isOn;
  byId("cards")
    .querySelectorAll(".open")
    .forEach((open, i) => open.replaceChildren(thumbnail(shown[i])));
}

function drawView(state) {
  const item = viewed();
  if (!item) {
    focusCard(shown.indexOf(lastViewed));
    lastViewed = undefined;
    address.leaveView();
    return;
  }
  lastViewed = item;
  byId("view-name").textContent = heading(item);
  byId("view-picture").replaceChildren(panels((state.keys && item.keyPicture) || item.picture));
  byId("view-facts").replaceChildren(...facts(item, true));
  if (!byId("view").open) byId("view").showModal();
}

function moveView(step) {
  if (shown.length > 0) address.set({ view: neighbour(shown, viewed(), step).name });
}

function draw(state, changed) {
  if (page.pick) picks.load(); // another tab may have changed them
  if (changed(...filters)) drawList(state);
  if (changed("keys")) drawKeys(state);
  if (changed("view", "keys")) drawView(state);
  if (page.pick) drawPicks();
}

offerValues("level", page.items, "level");
offerValues("style", page.items, "style");
offerValues("symmetry", page.items, "symmetry");
offer("reason", [["", "all"], ...new Map(rejects.map(item => [item.rejected, item.reason]))]);
offer("sort", [
  ["", "order"],
  ...Object.keys(orders)
    .filter(has)
    .map(field => [field, orders[field][0]]),
]);
byId("lists").hidden = rejects.length === 0;
byId("show-kept").textContent = `Puzzles (${kept.length})`;
byId("show-rejects").textContent = `Rejects (${rejects.length})`;
for (const id of ["keys-label", "view-keys-label", "view-key"]) byId(id).hidden = !has("key");
for (const id of ["picked-label", "view-tick-label"]) byId(id).hidden = !page.pick;
byId("hint").textContent = ["", "arrows move", "Enter opens", has("key") && "K shows keys", page.pick && "P picks"]
  .filter(part => typeof part === "string")
  .join(" · ");

byId("show-kept").onclick = () => address.set({ list: "" });
byId("show-rejects").onclick = () => address.set({ list: "rejects" });
byId("previous").onclick = () => moveView(-1);
byId("next").onclick = () => moveView(1);
byId("view-keys").onchange = event => address.set({ keys: event.target.checked ? "1" : "" });
byId("view-tick").onchange = event => tick(viewed(), event.target.checked);
byId("view-download").onclick = () => download(viewed().file, viewed().problem);
byId("view-key").onclick = () => download("key-" + viewed().file, viewed().key);
byId("copy").onclick = () => copy(byId("command"), byId("copy"));
byId("clear").onclick = () => {
  picks.names.clear();
  picks.save();
  address.set({ picked: "" });
};
onstorage = () => address.apply({});
document.addEventListener("keydown", onKey);
address.start();
cards.growOnScroll();
