// A long list of problems: finding in it, filtering it, and showing it in batches.

const levels = ["easy", "medium", "hard", "brutal"];

// matches takes a level or a style as a whole word, and anything else as a part of a name or title.
function matches(query, { name, title = "", level, style }) {
  const phrase = query.trim().toLowerCase();
  const words = phrase.split(/\s+/);
  const names = `${name} ${title}`.toLowerCase();
  const isFound = word => (levels.includes(word) ? word === level : names.includes(word) || style?.startsWith(word));
  return words.every(isFound) || (words.length > 1 && names.includes(phrase));
}

// passesFilters reports whether a problem passes the controls Find, Level and Style.
function passesFilters(state, problem) {
  const isChosen = field => !state[field] || problem[field] === state[field];
  return matches(state.find, problem) && isChosen("level") && isChosen("style");
}

// showCount says how many of a list the filters have left.
function showCount(left, total, noun) {
  byId("count").textContent = (left < total ? `${left} of ` : "") + plural(total, noun);
}

// neighbour gives the item so many places from another, round the ends of the list.
const neighbour = (items, item, step) => items.at((items.indexOf(item) + step) % items.length);

// sideStep gives -1 for the left arrow, 1 for the right, and undefined for any other key.
const sideStep = event => ({ ArrowLeft: -1, ArrowRight: 1 })[event.key];

// offer fills a select with pairs of a value and its label, and hides it if there is no choice.
function offer(id, choices) {
  byId(id).replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  const isAll = ([value, label]) => value === "" && label === "all";
  byId(id).parentElement.hidden = choices.filter(choice => !isAll(choice)).length < 2;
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

  // growOnScroll presses the button as it nears the view of root, or of the window.
  growOnScroll(root = null) {
    const press = (changes, observer) => {
      if (!changes.at(-1).isIntersecting) return;
      this.button.click();
      observer.unobserve(this.button); // it may still be near, which would be no change
      observer.observe(this.button);
    };
    new IntersectionObserver(press, { root, rootMargin: "600px" }).observe(this.button);
  }

  show(items) {
    const before = this.items ? 0 : (history.state?.[this.container.id] ?? 0);
    this.items = items;
    this.container.replaceChildren();
    this.reach(Math.max(this.size, before));
  }

  reach(length) {
    const from = this.container.children.length;
    const added = this.items.slice(from, length);
    this.container.append(...added.map((item, i) => this.make(item, from + i)));
    this.button.hidden = this.container.children.length === this.items.length;
    remember({ [this.container.id]: this.container.children.length });
  }
}

const isTyping = event =>
  event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, input:not([type=checkbox])");
