// remember adds to this entry of the history, and may change its address.
function remember(more, url) {
  try {
    history.replaceState({ ...history.state, ...more }, "", url);
  } catch {
    // Safari refuses more than a hundred changes in a few seconds. The next one catches up.
  }
}

// Address keeps a page's state after the # of its address, so that it outlasts a reload and can be
// sent to someone. A control whose id is a key of the state is bound to it. The key view names what
// the dialog #view shows. That gets an entry of its own in the history, so that Back closes it.
class Address {
  constructor(defaults, draw) {
    Object.assign(this, { defaults, draw, drawn: {}, dialog: byId("view") });
    this.state = this.read();
  }

  start() {
    for (const [key, control] of this.controls()) {
      const isSwitch = control.type === "checkbox";
      const change = () => this.set({ [key]: isSwitch ? (control.checked ? "1" : "") : control.value });
      control.oninput = control.onchange = change;
      control.autocomplete = "off"; // or the browser restores it by its place in the page
    }
    // An entry that this page made differs only in its view. Any other was typed or followed.
    onpopstate = event => {
      this.apply(event.state ? { view: this.read().view } : this.read());
      setTimeout(() => {
        history.scrollRestoration = "auto";
      });
    };
    onpageshow = () => this.apply({});
    this.dialog.onclose = () => {
      if (!this.dialog.open) this.leaveView();
    };
    this.dialog.addEventListener("click", event => {
      const isOnBackdrop = event.target === this.dialog;
      if (isOnBackdrop) this.dialog.close();
    });
    byId("close").onclick = () => this.dialog.close();
    this.apply({});
  }

  controls() {
    return Object.keys(this.defaults)
      .map(key => [key, byId(key)])
      .filter(([, control]) => control?.matches("select, input"));
  }

  read() {
    const given = new URLSearchParams(location.hash.slice(1));
    return Object.fromEntries(Object.entries(this.defaults).map(([key, value]) => [key, given.get(key) ?? value]));
  }

  set(changes) {
    if (changes.view && !this.state.view) {
      history.scrollRestoration = "manual"; // closing the view must leave the page where its draw put it
      history.pushState({ ...history.state, isView: true }, "");
      history.scrollRestoration = "auto";
    }
    this.apply(changes);
  }

  leaveView() {
    if (!this.state.view) return;
    const hasOwnEntry = history.state?.isView;
    this.apply({ view: "" });
    if (hasOwnEntry) history.back();
  }

  // apply tells draw which keys have changed since it last drew.
  apply(changes) {
    const state = Object.assign(this.state, changes);
    for (const [key, control] of this.controls()) {
      const isOffered = !control.options || [...control.options].some(option => option.value === state[key]);
      if (!isOffered) state[key] = this.defaults[key];
      if (control.type === "checkbox") control.checked = state[key] !== "";
      else if (control.value !== state[key]) control.value = state[key];
    }
    const before = this.drawn;
    this.drawn = { ...state };
    const departures = Object.entries(state).filter(([key, value]) => value !== this.defaults[key]);
    remember({}, "#" + new URLSearchParams(departures));
    if (!state.view) this.dialog.close();
    this.draw(state, (...keys) => keys.some(key => before[key] !== state[key]));
  }
}
