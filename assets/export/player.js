// Plays the slides that game/ui/export/page.py packed into this page. It holds none of the game's rules.
const $ = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob($("show").textContent), (letter) => letter.charCodeAt(0));
const show = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
await $("atlas").decode();

const CLOSE_TILE = 36; // CSS pixels at the least, when zoomed in.
const LEGIBLE_TILE = 22; // Below this, a view with numbers zooms in by itself.
const NUMBERED = ["numbers", "f", "g", "h"];

const first = show.slides[0];
const last = show.slides.length - 1;
let index = 0;
let chosen = null; // The number of the monster that the reader chose.
let zoomed = null; // Null until the reader says.
let timer = null;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function inked(tag, [text, ink]) {
  const made = element(tag, text);
  made.style.color = show.inks[ink];
  return made;
}

const spans = (line) => line.map((span) => inked("span", span));

function paint(canvas, map, ringed) {
  const [width, colors, stamps] = JSON.parse(show.maps[map]);
  const { tile, stamp, columns } = show;
  const corner = (place) => [(place % width) * tile, Math.floor(place / width) * tile];
  canvas.width = width * tile;
  canvas.height = (colors.length / width) * tile;
  const pen = canvas.getContext("2d");
  colors.forEach((color, place) => {
    pen.fillStyle = show.colors[color];
    pen.fillRect(...corner(place), tile, tile);
  });
  stamps.forEach((number, place) => {
    if (!number) return;
    const [x, y] = corner(place).map((edge) => edge + (tile - stamp) / 2);
    const source = [(number % columns) * stamp, Math.floor(number / columns) * stamp];
    pen.drawImage($("atlas"), ...source, stamp, stamp, x, y, stamp, stamp);
  });
  if (ringed) {
    pen.strokeStyle = show.inks.white;
    pen.lineWidth = tile / 10;
    pen.arc((ringed.at[0] + 0.5) * tile, (ringed.at[1] + 0.5) * tile, tile * 0.58, 0, 2 * Math.PI);
    pen.stroke();
  }
}

// Sets a canvas's size on the page, keeps `at` in sight, and returns whether it is zoomed in.
function fit(canvas, at) {
  const frame = canvas.parentNode;
  const across = canvas.width / show.tile;
  const whole = Math.min(frame.offsetWidth, (0.75 * innerHeight * canvas.width) / canvas.height) / across;
  const close = zoomed ?? (whole < LEGIBLE_TILE && NUMBERED.includes($("view").value));
  const tile = close ? Math.max(CLOSE_TILE, 1.5 * whole) : whole;
  canvas.style.width = `${Math.floor(tile * across)}px`;
  if (at) {
    const [x, y] = at.map((place) => (place + 0.5) * tile);
    const hidden = (spot, start, span) => spot < start + 1.5 * tile || spot > start + span - 1.5 * tile;
    if (hidden(x, frame.scrollLeft, frame.clientWidth)) frame.scrollLeft = x - frame.clientWidth / 2;
    if (hidden(y, frame.scrollTop, frame.clientHeight)) frame.scrollTop = y - frame.clientHeight / 2;
  }
  return close;
}

// Gives a menu its [value, words] entries. One with no choice in it is hidden.
function offer(id, entries, value, least = 2) {
  const menu = $(id);
  if (menu.dataset.entries !== JSON.stringify(entries)) {
    menu.dataset.entries = JSON.stringify(entries);
    menu.replaceChildren(...entries.map(([value, words]) => new Option(words, value)));
  }
  menu.selectedIndex = Math.max(0, entries.findIndex(([each]) => each === value));
  menu.hidden = entries.length < least;
}

function draw() {
  const slide = show.slides[index];
  const withId = (id) => slide.minds.find((mind) => mind.id === id);
  const mind = withId(chosen) ?? withId(slide.chosen);
  const minds = [...slide.minds].sort((a, b) => a.id - b.id);
  offer("monster", minds.map(({ id, name }) => [id, name]), mind?.id, 1);
  const terms = Object.keys(mind?.boards ?? {}).sort();
  offer("term", terms.map((term) => [term, term ? `Board: ${term}` : "Board: its own"]), $("term").value);
  const view = $("view").value;
  const layer = slide.layers[{ plain: 0, worn: 1 }[view] ?? mind?.boards[$("term").value] ?? 0];
  const panes = layer ? [{ map: layer.views[view] ?? layer.views.plain }] : slide.methods[$("method").value][view];
  panes.forEach((pane, number) => {
    if (!$("panes").children[number]) {
      const canvas = element("canvas");
      const frame = element("div", canvas);
      frame.className = "window";
      canvas.onclick = chooseAt;
      $("panes").append(element("figure", element("h2"), frame, element("figcaption")));
    }
    const [label, frame, notes] = $("panes").children[number].children;
    label.textContent = pane.label ?? "";
    paint(frame.firstChild, pane.map, mind);
    notes.replaceChildren(...(pane.notes ?? []).map((note) => inked("p", note)));
  });
  $("side").replaceChildren(...(mind?.lines ?? []).flatMap((line) => [...spans(line), "\n"]));
  $("news").replaceChildren(...slide.news.map((sentence) => inked("p", sentence)));
  $("legend").replaceChildren(...spans((layer ?? slide).legend));
  $("status").textContent = slide.status;
  $("caption").textContent = slide.caption;
  $("scrubber").value = index;
  $("play").textContent = timer === null ? "Play" : "Pause";
  const canvases = [...document.querySelectorAll("canvas")];
  const close = canvases.map((canvas, number) => fit(canvas, mind?.at ?? panes[number].focus));
  $("zoom").textContent = close[0] ? "Zoom out" : "Zoom in";
}

function go(to, playing = false) {
  clearTimeout(timer);
  index = Math.max(0, Math.min(last, to));
  const wait = (1000 * show.slides[index].seconds) / $("speed").value;
  timer = playing && index < last ? setTimeout(go, wait, index + 1, true) : null;
  draw();
}

// A finger is wider than a tile on a phone, so the nearest monster within its reach is chosen.
function chooseAt(event) {
  const box = event.target.getBoundingClientRect();
  const tile = (show.tile * box.width) / event.target.width;
  const away = ({ at: [x, y] }) =>
    Math.hypot(box.left + (x + 0.5) * tile - event.clientX, box.top + (y + 0.5) * tile - event.clientY);
  const near = show.slides[index].minds.filter((mind) => away(mind) <= Math.max(0.75 * tile, 24));
  chosen = near.sort((a, b) => away(a) - away(b))[0]?.id ?? null;
  go(index);
}

function turn(id, by, round = true) {
  const menu = $(id);
  const to = menu.selectedIndex + by;
  if (menu.hidden || !(round || to in menu.options)) return;
  menu.selectedIndex = (to + menu.length) % menu.length;
  menu.onchange();
}

const named = (names, kind) => names.map((name) => [name, `${kind}: ${name}`]);
const views = first.layers.length ? ["heat", "numbers", "arrows", "worn", "plain"] : Object.keys(first.methods[first.method]);
offer("view", named(views, "View"), first.view);
offer("method", named(Object.keys(first.methods), "Heuristic"), first.method);
document.querySelector("aside").hidden = !first.layers.length;
$("hint").textContent = first.hint && `Click a monster to see its board. ${first.hint}`;
$("keys").textContent =
  "Keys: Space plays; ← → step; - + speed; z zooms" +
  (first.layers.length ? "; m chooses a monster" : "") +
  ($("view").hidden ? "" : "; v view") +
  ($("method").hidden ? "." : "; h heuristic.");
$("scrubber").max = last;
$("play").onclick = () => go(timer === null && index === last ? 0 : index, timer === null);
$("back").onclick = () => go(index - 1);
$("step").onclick = () => go(index + 1);
$("scrubber").oninput = (event) => go(Number(event.target.value));
$("speed").onchange = () => go(index, timer !== null);
$("term").onchange = $("view").onchange = $("method").onchange = window.onresize = draw;
$("monster").onchange = () => {
  chosen = Number($("monster").value);
  draw();
};
$("zoom").onclick = () => {
  zoomed = $("zoom").textContent === "Zoom in";
  draw();
};

const KEYS = {
  " ": $("play").onclick,
  ",": $("back").onclick,
  ".": $("step").onclick,
  ArrowLeft: $("back").onclick,
  ArrowRight: $("step").onclick,
  Home: () => go(0),
  End: () => go(last),
  "-": () => turn("speed", -1, false),
  "+": () => turn("speed", 1, false),
  "=": () => turn("speed", 1, false),
  m: () => turn("monster", 1),
  M: () => turn("monster", -1),
  w: () => turn("term", 1),
  v: () => turn("view", 1),
  h: () => turn("method", 1),
  z: $("zoom").onclick,
};
// Space presses a button that was reached with Tab. One that was clicked gives the keys back.
document.onclick = (event) => {
  if (event.detail && event.target.matches("button")) event.target.blur();
};
document.onkeydown = (event) => {
  const theirs = event.altKey || event.ctrlKey || event.metaKey || (event.key === " " && event.target.matches("button"));
  if (Object.hasOwn(KEYS, event.key) && !theirs) {
    event.preventDefault();
    KEYS[event.key]();
  }
};
draw();
document.body.dataset.ready = "yes";
