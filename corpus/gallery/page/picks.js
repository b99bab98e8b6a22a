// The ticks are kept in the browser, for each corpus, in the order that they were made.
const picks = {
  key: "stumper picks: " + page.pick,
  names: new Set(),

  load() {
    const known = new Set(page.items.map(item => item.name));
    // A browser that stores nothing for this page keeps the ticks until it is left.
    const stored = recall(this.key);
    if (Array.isArray(stored)) this.names = new Set(stored.filter(name => known.has(name)));
  },

  save() {
    retain(this.key, [...this.names]);
  },

  // Each choice has a folder of its own, as pick never replaces another corpus.
  command() {
    const ids = [...this.names].join(",");
    let hash = 0x811c9dc5; // FNV-1a
    for (const letter of ids) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
    return `${page.pick} --ids ${ids} --out picked-${(hash >>> 8).toString(16).padStart(6, "0")}`;
  },
};

function tick(item, isOn) {
  if (isOn) picks.names.add(item.name);
  else picks.names.delete(item.name);
  picks.save();
  drawPicks();
}

function drawPicks() {
  for (const box of byId("cards").querySelectorAll("input")) box.checked = picks.names.has(box.value);
  byId("view-tick").checked = picks.names.has(address.state.view);
  byId("picking").hidden = picks.names.size === 0;
  byId("ticked").textContent = picks.names.size + " picked";
  byId("command").value = picks.command();
  byId("copy").textContent = "Copy";
}
