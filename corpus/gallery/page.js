"use strict";

// Cards are made a batch at a time, so that a large corpus opens as fast as a small one.
const batch = 96;
const levels = ["easy", "medium", "hard", "brutal"];
const byId = id => document.getElementById(id);
const has = field => page.items.some(item => item[field] !== undefined);
const ticked = new Set();
const filters = [];
let shown = [];
let viewing = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function facts(item, all) {
  return [
    item.rejected && "rejected: " + item.rejected,
    item.level,
    item.style,
    item.size + " bytes",
    item.hardness !== undefined && "hardness " + item.hardness.toFixed(2),
    item.points !== undefined && Math.round(item.points) + " points",
    all && item.solver,
  ].filter(Boolean).join(" · ");
}

function pictureOf(item) {
  return byId("keys").checked && item.keyPicture || item.picture;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function card(item, index) {
  const image = element("img", { src: pictureOf(item), loading: "lazy", alt: "Problem " + item.name });
  const open = element("button", { className: "open", onclick: () => view(index) }, image);
  const name = element(page.pick ? "label" : "span", { className: "switch" }, item.name);
  if (page.pick) {
    name.prepend(element("input", { type: "checkbox", checked: ticked.has(item), onchange: e => tick(item, e.target.checked) }));
  }
  const save = element("button", { className: "download", ariaLabel: "Download " + item.name, onclick: () => download(item.file, item.problem) }, "Download");
  return element("li", { className: item.rejected ? "card rejected" : "card" },
    open, element("div", { className: "row" }, name, save), element("p", {}, facts(item, false)));
}

function showMore() {
  const cards = byId("cards"), from = cards.children.length;
  cards.append(...shown.slice(from, from + batch).map((item, i) => card(item, from + i)));
  byId("more").hidden = cards.children.length === shown.length;
}

function refresh() {
  const wanted = byId("find").value.trim().toLowerCase(), field = byId("sort").value;
  shown = page.items.filter(item => filters.every(accepts => accepts(item)) && (item.name + " " + facts(item, false)).toLowerCase().includes(wanted));
  if (field) {
    const rank = { size: item => item.size, level: item => -levels.indexOf(item.level) }[field] || (item => -item[field]);
    shown.sort((a, b) => rank(a) - rank(b));
  }
  if (byId("reverse").checked) shown.reverse();
  const total = page.items.length;
  byId("count").textContent = (shown.length < total ? shown.length + " of " : "") + total + (total === 1 ? " problem" : " problems");
  byId("cards").replaceChildren();
  showMore();
}

function showKeys() {
  byId("cards").classList.toggle("keys", byId("keys").checked);
  byId("cards").querySelectorAll("img").forEach((image, i) => image.src = pictureOf(shown[i]));
  if (byId("view").open) view(viewing);
}

function tick(item, on) {
  on ? ticked.add(item) : ticked.delete(item);
  const box = byId("cards").children[shown.indexOf(item)]?.querySelector("input");
  if (box) box.checked = on;
  byId("view-tick").checked = ticked.has(shown[viewing]);
  byId("picking").hidden = ticked.size === 0;
  byId("ticked").textContent = ticked.size + " picked";
  byId("command").value = `${page.pick} --ids ${[...ticked].map(item => item.name).join(",")} --out picked`;
  byId("copy").textContent = "Copy";
}

function view(index) {
  viewing = (index + shown.length) % shown.length;
  const item = shown[viewing];
  byId("view-name").textContent = page.pick ? item.name : "Problem " + item.name;
  Object.assign(byId("view-picture"), { src: pictureOf(item), alt: "Problem " + item.name });
  byId("view-facts").textContent = facts(item, true);
  byId("view-tick").checked = ticked.has(item);
  if (!byId("view").open) byId("view").showModal();
}

function addFilter(id, label, valueOf) {
  const values = [...new Set(page.items.map(valueOf).filter(Boolean))];
  if (values.length < 2) return;
  values.sort((a, b) => levels.indexOf(a) - levels.indexOf(b) || a.localeCompare(b));
  const select = element("select", { id, onchange: refresh }, new Option("all", ""), ...values.map(value => new Option(value)));
  filters.push(item => !select.value || valueOf(item) === select.value);
  byId("sort").parentElement.before(element("label", {}, label + " ", select));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("#find, #command, select")) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "k" && has("key")) {
    byId("keys").click();
  } else if (byId("view").open) {
    if (step) view(viewing + step);
    if (event.key === "p" && page.pick) tick(shown[viewing], !ticked.has(shown[viewing]));
  } else if (step) {
    event.target.closest(".card")?.[step < 0 ? "previousSibling" : "nextSibling"]?.querySelector(".open").focus();
  }
}

addFilter("status", "Status", item => item.rejected ? "rejected: " + item.rejected : "kept");
addFilter("level", "Level", item => item.level);
addFilter("style", "Style", item => item.style);
byId("sort").append(new Option("order", ""), ...["size", "hardness", "points", "level"].filter(has).map(field => new Option(field)));
byId("keys-label").hidden = byId("view-key").hidden = !has("key");
byId("view-tick-label").hidden = !page.pick;
byId("hint").textContent = ["← → move", has("key") && "K shows keys", page.pick && "P picks", "Esc closes"].filter(Boolean).join(" · ");

byId("find").oninput = byId("sort").onchange = byId("reverse").onchange = refresh;
byId("keys").onchange = showKeys;
byId("more").onclick = showMore;
byId("previous").onclick = () => view(viewing - 1);
byId("next").onclick = () => view(viewing + 1);
byId("close").onclick = () => byId("view").close();
byId("view").onclose = () => byId("cards").children[viewing]?.querySelector(".open").focus();
byId("view-download").onclick = () => download(shown[viewing].file, shown[viewing].problem);
byId("view-key").onclick = () => download("key-" + shown[viewing].file, shown[viewing].key);
byId("view-tick").onchange = event => tick(shown[viewing], event.target.checked);
byId("clear").onclick = () => [...ticked].forEach(item => tick(item, false));
byId("copy").onclick = () => {
  byId("command").select(); // left selected, for where the clipboard is closed to pages
  navigator.clipboard?.writeText(byId("command").value).then(() => byId("copy").textContent = "Copied", () => {});
};
document.onkeydown = onKey;
refresh();
new IntersectionObserver(entries => entries[0].isIntersecting && showMore(), { rootMargin: "600px" }).observe(byId("more"));
