"use strict";

const levels = ["easy", "medium", "hard", "brutal"];
const byId = id => document.getElementById(id);
const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

// element leaves out children that are false or empty. Strings stay text.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// copy leaves the text selected, for where the clipboard is closed to pages.
function copy(source, button) {
  source.select ? source.select() : getSelection().selectAllChildren(source);
  navigator.clipboard?.writeText(source.value ?? source.textContent).then(() => button.textContent = "Copied", () => {});
}

// panel shows one square of a picture, which is a row of them.
function panel(picture, index, alt) {
  const loading = picture.src.startsWith("data:") ? "eager" : "lazy";
  const image = element("img", { className: "panel", loading, alt, src: picture.src });
  image.style.objectPosition = `${100 * index / Math.max(picture.labels.length - 1, 1)}% 0`;
  return image;
}

// panels shows all the squares, which stack on a narrow screen.
function panels(picture) {
  const figure = (label, i) => element("figure", {}, panel(picture, i, label), element("figcaption", {}, label));
  return element("div", { className: "panels" }, ...picture.labels.map(figure));
}

// matches takes a level or a style as a whole word, and anything else as a part of a name or title.
function matches(query, { name, title = "", level, style }) {
  const phrase = query.trim().toLowerCase(), words = phrase.split(/\s+/);
  const names = `${name} ${title}`.toLowerCase();
  const isFound = word => levels.includes(word) ? word === level : names.includes(word) || style?.startsWith(word);
  return words.every(isFound) || words.length > 1 && names.includes(phrase);
}

// offer fills a select with pairs of a value and its label, and hides it if there is no choice.
function offer(id, choices) {
  byId(id).replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  byId(id).parentElement.hidden = choices.length < (choices[0]?.[0] === "" && choices[0][1] === "all" ? 3 : 2);
}

function offerValues(id, items, field) {
  const values = [...new Set(items.map(item => item[field]).filter(Boolean))];
  values.sort((a, b) => levels.indexOf(a) - levels.indexOf(b) || a.localeCompare(b));
  offer(id, [["", "all"], ...values.map(value => [value, value])]);
}

// Batches makes the children of a container a few at a time, so that a long list opens as fast as a
// short one. After a reload or Back it makes as many as there were, so that the page scrolls to its place.
class Batches {
  constructor(container, button, size, make) {
    Object.assign(this, { container, button, size, make, items: null });
    button.onclick = () => this.reach(container.children.length + size);
  }

  show(items) {
    const before = this.items ? 0 : history.state?.[this.container.id] ?? 0;
    this.items = items;
    this.container.replaceChildren();
    this.reach(Math.max(this.size, before));
  }

  reach(length) {
    const from = this.container.children.length;
    if (length > from) this.container.append(...this.items.slice(from, length).map((item, i) => this.make(item, from + i)));
    this.button.hidden = this.container.children.length === this.items.length;
    remember({ [this.container.id]: this.container.children.length });
  }
}

const isTyping = event => event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, input:not([type=checkbox])");
