"use strict";

const byId = id => document.getElementById(id);
const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

// element leaves out children that are false or empty. Strings stay text.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// recall gives what this browser keeps under a key, or null.
function recall(key, storage) {
  try {
    return JSON.parse((storage ?? localStorage).getItem(key));
  } catch {
    return null;
  }
}

// retain reports whether the browser took the value. It may be full, or store nothing for this page.
function retain(key, value, storage) {
  try {
    (storage ?? localStorage).setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// copy leaves the text selected, for where the clipboard is closed to pages.
function copy(source, button) {
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  const confirm = () => {
    button.textContent = "Copied";
  };
  navigator.clipboard?.writeText(source.value ?? source.textContent).then(confirm, () => {});
}

// panel shows one square of a picture, which is a row of them.
function panel(picture, index, alt) {
  const loading = picture.src.startsWith("data:") ? "eager" : "lazy";
  const image = element("img", { className: "panel", loading, alt, src: picture.src });
  image.style.setProperty("--index", index);
  image.style.setProperty("--count", picture.labels.length);
  return image;
}

// panels shows all the squares, which stack on a narrow screen.
function panels(picture) {
  const figure = (label, i) => element("figure", {}, panel(picture, i, label), element("figcaption", {}, label));
  return element("div", { className: "panels" }, ...picture.labels.map(figure));
}

// A table's first column stays in view, unless a long name makes it so wide that it would hide the rest.
new ResizeObserver(() => {
  for (const box of document.querySelectorAll(".scroll"))
    box.classList.toggle("unpinned", box.querySelector("th")?.offsetWidth > 0.6 * box.parentElement.clientWidth);
}).observe(document.documentElement);
