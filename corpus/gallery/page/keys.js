const cardAt = index => byId("cards").children[index];
const indexOfCard = card => [...byId("cards").children].indexOf(card);

function focusCard(index) {
  if (index < 0 || index >= shown.length) return;
  cards.reach(index + 1);
  cardAt(index).querySelector(".open").focus({ preventScroll: true });
  cardAt(index).scrollIntoView({ block: "nearest" });
}

// moveAmongCards starts at the first card in sight, if none has the focus.
function moveAmongCards(key, card) {
  const columns = getComputedStyle(byId("cards")).gridTemplateColumns.split(" ").length;
  const step = { arrowleft: -1, arrowright: 1, arrowup: -columns, arrowdown: columns }[key];
  if (!step || (!card && step < 0)) return false;
  const inSight = () => [...byId("cards").children].findIndex(other => other.getBoundingClientRect().top >= 0);
  const next = card ? Math.min(indexOfCard(card) + step, shown.length - 1) : inSight();
  focusCard(next);
  return next >= 0;
}

function onKey(event) {
  if (isTyping(event)) return;
  const key = event.key.toLowerCase();
  const isViewing = byId("view").open;
  const card = event.target.closest(".card");
  if (key === "k" && has("key")) {
    address.set({ keys: address.state.keys ? "" : "1" });
  } else if (key === "p" && page.pick) {
    const item = isViewing ? viewed() : shown[indexOfCard(card ?? document.querySelector(".card:hover"))];
    if (item) tick(item, !picks.names.has(item.name));
  } else if (isViewing) {
    const step = sideStep(event);
    if (step) moveView(step);
  } else if (moveAmongCards(key, card)) {
    event.preventDefault();
  }
}
