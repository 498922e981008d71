// Plays a replay's frames. It knows no rule: the server says who stands how, and what is on the stage.

const STEP = 420; // milliseconds between two parts of a frame
const PER_LETTER = 28;
const SPEEDS = [0.5, 1, 2, 4];

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function make(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

function button(label, name, onclick) {
  const node = Object.assign(make("button", "", label), { type: "button", title: name, onclick });
  node.setAttribute("aria-label", name);
  node.dataset.unguarded = "";
  return node;
}

function menu(name, labels, onchange) {
  const node = make("select", "", ...labels.map((label, n) => new Option(label, n)));
  node.setAttribute("aria-label", name);
  return Object.assign(node, { onchange: () => onchange(Number(node.value)) });
}

/** A part of a frame appears after so many steps. */
function due(node, steps) {
  node.classList.add("due");
  node.style.setProperty("--steps", steps);
  return node;
}

/** Each frame says only what changed. These say all, so that any of them can be shown at once. */
function unfolded(frames) {
  let [cast, place] = [{}, ""];
  return frames.map((frame) => {
    cast = frame.cast ? Object.fromEntries(Object.entries({ ...cast, ...frame.cast }).filter(([, one]) => one)) : cast;
    place = frame.place ?? place;
    return { lines: [], stage: [], about: [], ...frame, cast, place, moved: Boolean(frame.place) };
  });
}

class Drawing {
  constructor(drawn) {
    this.drawn = drawn;
    this.figures = new Map();
  }

  card(code, small) {
    const template = document.createElement("template");
    template.innerHTML = this.drawn[code][small ? 1 : 0].trim(); // the server's own markup
    return template.content.firstElementChild;
  }

  /** Two control characters stand around each card in a line. */
  line({ text, tone = "plain", secret, item }) {
    const pieces = text.replaceAll("\x03", "\x02").split("\x02");
    const className = [tone, secret && "secret", item && "item"].filter(Boolean).join(" ");
    return make("p", className, ...pieces.map((piece, n) => (n % 2 ? this.card(piece, true) : piece)));
  }

  /** Gives the node, and the step at which it is complete. */
  showing({ who, what, cards = [], terms = [], pips = 0, total, against, outcome, good }, from) {
    const faces = cards.map((code, n) => due(this.card(code), from + n));
    const dots = Array.from({ length: Math.min(pips, 30) }, (_, n) => due(make("i", "pip"), from + n / 3));
    const parts = terms.length > 1 ? terms.map((term, n) => due(make("span", "", n ? ` + ${term}` : term), from + n)) : [];
    let at = from + Math.max(cards.length, parts.length, dots.length / 3);
    if (total !== undefined) parts.push(due(make("b", "total", parts.length ? ` = ${total}` : total), at));
    if (against) parts.push(due(make("span", "faint", ` ${against}`), (at += 0.7)));
    const node = make(
      "div",
      "showing",
      make("p", "", make("b", "", who), ` ${what}`),
      faces.length + dots.length > 0 && make("p", "spread", ...faces, ...dots),
      make("p", "sum", ...parts),
      outcome && due(make("p", `verdict ${good ? "good" : "faint"}`, outcome), (at += 1)),
    );
    return [node, at];
  }

  /** A figure keeps its node from frame to frame, so that its bars can fall. */
  figure(id, { name, side, bars = [], marks = [], hand = [], out }, isConcerned) {
    let node = this.figures.get(id);
    if (node?.children[1].children.length !== bars.length) {
      const gauges = bars.map(() => make("div", "bar", make("span", ""), make("b", ""), make("i", "", make("i", ""))));
      node = make("li", "", make("b", ""), make("div", "", ...gauges), make("p", ""));
      this.figures.set(id, node);
    }
    const [title, gauges, more] = node.children;
    node.className = [side, out && "out", isConcerned && "concerned"].filter(Boolean).join(" ");
    title.textContent = name;
    bars.forEach(({ label, now, most }, n) => {
      const [said, number, { firstChild: fill }] = gauges.children[n].children;
      const share = Math.max(0, Math.min(1, now / (most || 1)));
      [said.textContent, number.textContent] = [label, `${now}/${most}`];
      fill.style.width = `${100 * share}%`;
      fill.className = side === "task" || share > 0.5 ? "" : share > 0.25 ? "low" : "lowest";
    });
    more.replaceChildren(...marks.map((mark) => make("span", "mark", mark)), ...hand.map((code) => this.card(code, true)));
    return node;
  }
}

class Player {
  constructor(root, replay, { whole, onEnd }) {
    Object.assign(this, { root, whole, onEnd, shared: replay.shared, speed: 1, at: 0, playing: false });
    this.versions = replay.versions.map(({ frames }) => unfolded(frames));
    this.drawing = new Drawing(replay.drawn);
    this.place = make("p", "place");
    this.stage = make("div", "stage");
    this.stage.setAttribute("aria-live", "polite");
    this.cast = make("ul", "cast");
    this.slider = Object.assign(make("input", ""), { type: "range", min: 0, oninput: () => this.go(Number(this.slider.value)) });
    this.slider.setAttribute("aria-label", "Moment");
    this.toggle = button("", "Play", () => (this.playing ? this.pause() : this.play()));
    this.toggle.className = "primary";
    this.jumps = menu("Jump to", [], (at) => this.go(at));
    const speeds = menu("Speed", SPEEDS.map((speed) => `${speed}×`), (n) => (this.speed = SPEEDS[n]));
    speeds.value = SPEEDS.indexOf(1);
    this.tabs = replay.versions.map(({ label }, n) => button(label, label, () => this.turnTo(n)));
    const keys = [
      whole && button("«", "Back a round", () => this.leap(-1)),
      button("‹", "Step back", () => this.go(this.at - 1)),
      this.toggle,
      button("›", "Step on", () => this.go(this.at + 1, true)),
      whole && button("»", "On a round", () => this.leap(1)),
      speeds,
    ];
    root.className = whole ? "replay whole" : "replay";
    root.replaceChildren(
      ...(this.tabs.length > 1 ? [make("p", "versions", ...this.tabs)] : []),
      make("div", "view", whole ? this.jumps : this.place, this.stage, this.cast),
      make("div", "controls", this.slider, make("p", "", ...keys)),
    );
    this.choose(0);
  }

  choose(version) {
    this.frames = this.versions[version];
    this.slider.max = this.frames.length - 1;
    this.tabs.forEach((tab, n) => tab.setAttribute("aria-pressed", n === version));
    const places = this.frames.flatMap(({ moved, place }, n) => (moved || !n ? [new Option(place, n)] : []));
    this.jumps.replaceChildren(...places);
  }

  turnTo(version) {
    this.choose(version);
    this.go(Math.min(this.at, this.shared - 1));
    if (!isStill()) this.play();
  }

  /** Show a frame, and give how many steps it takes. */
  show(at, moving) {
    this.at = Math.max(0, Math.min(at, this.frames.length - 1));
    const { lines, stage, cast, about, place } = this.frames[this.at];
    let steps = 0;
    const showings = stage.map((showing) => {
      const [node, done] = this.drawing.showing(showing, steps);
      steps = done + 0.5;
      return node;
    });
    const said = lines.map((line, n) => due(this.drawing.line(line), steps + n / 2));
    this.root.classList.toggle("moving", moving && !isStill());
    this.root.style.setProperty("--step", `${STEP / this.speed}ms`);
    this.root.style.setProperty("--falls", steps);
    this.root.dataset.entry = this.frames[this.at].entry;
    this.stage.replaceChildren(...showings, ...said);
    this.stage.scrollTop = 0;
    const figures = Object.entries(cast).map(([id, one]) => this.drawing.figure(id, one, about.includes(id)));
    // A node that is moved loses its transition.
    if (figures.length !== this.cast.children.length || figures.some((node, n) => node !== this.cast.children[n])) this.cast.replaceChildren(...figures);
    this.place.textContent = place;
    this.jumps.value = [...this.jumps.options].map(({ value }) => value).filter((value) => value <= this.at).pop();
    this.slider.value = this.at;
    this.slider.setAttribute("aria-valuetext", `${place}, moment ${this.at + 1} of ${this.frames.length}`);
    return steps + lines.length / 2;
  }

  /** The address names the moment. Browsers allow only so many changes of it. */
  keepAddress() {
    clearTimeout(this.addressing);
    const keep = () => this.root.isConnected && history.replaceState(history.state, "", `#e${this.frames[this.at].entry}`);
    if (this.whole) this.addressing = setTimeout(keep, 350);
  }

  go(at, moving = false) {
    this.pause();
    this.show(at, moving);
  }

  goToAddress() {
    const entry = Number(/^#e(\d+)$/.exec(location.hash)?.[1]);
    if (!entry) return false;
    const version = Math.max(0, this.versions.findIndex((frames) => frames.some((frame) => frame.entry === entry)));
    this.choose(version);
    const exact = this.frames.findIndex((frame) => frame.entry === entry);
    const next = this.frames.findIndex((frame) => frame.entry > entry);
    this.go(exact >= 0 ? exact : next >= 0 ? next : this.frames.length - 1);
    return true;
  }

  leap(way, kinds = ["round", "scene"]) {
    let at = this.at + way;
    while (this.frames[at] && !kinds.includes(this.frames[at].starts)) at += way;
    this.go(at);
  }

  setPlaying(playing) {
    clearTimeout(this.timer);
    this.playing = playing;
    this.toggle.textContent = this.toggle.title = playing ? "Pause" : "Play";
    this.toggle.setAttribute("aria-label", this.toggle.title);
  }

  pause() {
    this.setPlaying(false);
    this.keepAddress();
  }

  play(at = this.at === this.frames.length - 1 ? 0 : this.at) {
    this.setPlaying(true);
    const steps = this.show(at, true);
    const letters = this.frames[this.at].lines.reduce((sum, { text }) => sum + text.length, 0);
    const isLast = this.at === this.frames.length - 1;
    this.timer = setTimeout(
      () => {
        if (isLast || !this.root.isConnected) this.pause();
        else this.play(this.at + 1);
        if (isLast) this.onEnd?.();
      },
      (STEP * (steps + 2) + PER_LETTER * Math.min(letters, 500)) / this.speed,
    );
    this.keepAddress();
  }

  press(event) {
    const { key, target, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("textarea, select, input:not([type=range]), [role=dialog]")) return;
    const way = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 }[key];
    if (key === "k" || (key === " " && !target.closest("button, a"))) this.toggle.click();
    else if (key === "Home" || key === "End") this.go(key === "Home" ? 0 : this.frames.length);
    else if (way && key.startsWith("Page")) this.leap(way, ["scene"]);
    else if (way && shiftKey) this.leap(way);
    else if (way) this.go(this.at + way, way > 0);
    else return;
    event.preventDefault();
  }
}

/** A `whole` replay has the page to itself, with its keys and its address. */
export function mount(root, replay, options) {
  if (!replay.versions[0].frames.length) return root.replaceChildren(make("p", "faint", "Nothing was played in this stretch."));
  const player = new Player(root, replay, options);
  if (!options.whole || !player.goToAddress()) player.show(replay.opens_at, false);
  player.setPlaying(false);
  if (options.plays && !isStill()) player.play(0);
  const listen = (target, type, work) => {
    const listener = (event) => (root.isConnected ? work(event) : target.removeEventListener(type, listener));
    target.addEventListener(type, listener);
  };
  listen(options.whole ? document : root, "keydown", (event) => player.press(event));
  if (options.whole) listen(window, "hashchange", () => player.goToAddress());
  return player;
}
