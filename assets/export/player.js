// Plays the slides that game/ui/export/page.py packed into this page. It holds none of the game's rules.
const $ = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob($("show").textContent), (letter) => letter.charCodeAt(0));
const show = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
await $("atlas").decode();

const last = show.slides.length - 1;
let index = 0;
let clicked = null; // The number of the monster that the reader chose.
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
  canvas.style.width = `${(75 * canvas.width) / canvas.height}vh`;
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
    pen.arc((ringed.x + 0.5) * tile, (ringed.y + 0.5) * tile, tile * 0.58, 0, 2 * Math.PI);
    pen.stroke();
  }
}

function draw() {
  const slide = show.slides[index];
  const withId = (id) => slide.minds.find((mind) => mind.id === id);
  const mind = withId(clicked) ?? withId(slide.chosen);
  const board = $("board").value;
  const layer = slide.layers[board || mind?.board] ?? slide.layers[""];
  slide.panes.forEach((pane, number) => {
    const [label, canvas, notes] = $("panes").children[number].children;
    label.textContent = pane.label;
    paint(canvas, layer ? (layer.views[$("view").value] ?? slide.layers[""].views.plain) : pane.map, mind);
    notes.replaceChildren(...pane.notes.map((note) => inked("p", note)));
  });
  $("side").replaceChildren(...(mind?.lines ?? slide.side ?? []).flatMap((line) => [...spans(line), "\n"]));
  const absent = board && !(board in slide.layers) && [["Nobody reads that board on this turn.", "dim"]];
  $("legend").replaceChildren(...spans(absent || (layer ?? slide).legend));
  $("status").textContent = slide.status;
  $("caption").textContent = slide.caption;
  $("scrubber").value = index;
  $("play").textContent = timer === null ? "Play" : "Pause";
}

function go(to, playing = false) {
  clearTimeout(timer);
  index = Math.max(0, Math.min(last, to));
  timer = playing && index < last ? setTimeout(go, 1000 * show.slides[index].seconds, index + 1, true) : null;
  draw();
}

// A finger is wider than a tile on a phone, so the nearest monster within its reach is chosen.
function choose(event) {
  const box = event.target.getBoundingClientRect();
  const tile = (show.tile * box.width) / event.target.width;
  const away = ({ x, y }) =>
    Math.hypot(box.left + (x + 0.5) * tile - event.clientX, box.top + (y + 0.5) * tile - event.clientY);
  const near = show.slides[index].minds.filter((mind) => away(mind) <= Math.max(0.75 * tile, 24));
  clicked = near.sort((a, b) => away(a) - away(b))[0]?.id ?? null;
  go(index);
}

const first = show.slides[0];
const boards = new Set(show.slides.flatMap((slide) => Object.keys(slide.layers)).filter(Boolean));
$("board").append(new Option("The chosen monster's board", ""), ...[...boards].map((name) => new Option(name, name)));
$("view").append(...["heat", "numbers", "arrows", "plain"].map((name) => new Option(name, name)));
$("view").value = first.view;
$("board").hidden = $("view").hidden = !boards.size;
$("side").hidden = !first.side;
$("hint").hidden = !show.slides.some((slide) => slide.minds.length);
$("scrubber").max = last;
for (const _ of first.panes) {
  const canvas = element("canvas");
  canvas.onclick = choose;
  $("panes").append(element("figure", element("h2"), canvas, element("figcaption")));
}
$("play").onclick = () => go(timer === null && index === last ? 0 : index, timer === null);
$("back").onclick = () => go(index - 1);
$("step").onclick = () => go(index + 1);
$("scrubber").oninput = (event) => go(Number(event.target.value));
$("board").onchange = $("view").onchange = draw;
document.onkeydown = (event) => {
  const button = { " ": "play", ",": "back", ".": "step", ArrowLeft: "back", ArrowRight: "step" }[event.key];
  if (button && event.target === document.body) {
    event.preventDefault();
    $(button).click();
  }
};
draw();
document.body.dataset.ready = "yes";
