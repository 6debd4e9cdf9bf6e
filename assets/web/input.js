// The keyboard, the mouse, a finger and the pad of keys beside the screen, as the game's own input.

const NAMES = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  Home: "home", End: "end", PageUp: "pgup", PageDown: "pgdn", Clear: "center",
  Enter: "enter", Escape: "esc", Tab: "tab", Backspace: "backspace", Delete: "delete", F1: "f1",
};
const BUTTONS = ["left", "middle", "right"];
const WHEEL_NOTCH = 50; // Pixels. A trackpad sends many small turns.

const LABELS = {
  home: "↖", up: "↑", pgup: "↗", left: "←", right: "→", end: "↙", down: "↓", pgdn: "↘",
  enter: "Enter", esc: "Esc", tab: "Tab", backspace: "Del", " ": "Spc",
};
const LARGE = ["esc", "tab", "enter", "home", "up", "pgup", "left", ".", "right", "end", "down", "pgdn"];
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
// Each is the label of the key that leads to it, and its keys. Between them they have every key there is.
const PADS = [
  ["Move", [..."tweoa>gixzprf ?"], LARGE],
  ["abc", [...LETTERS, " ", "backspace", "esc", "enter", "/"]],
  ["ABC", [...LETTERS.toUpperCase(), "_", "-", "+", "*", ";"]],
  ["123", [..."1234567890<>=!&|()[].,:/?@#", "backspace", "esc", " ", "enter"]],
];

export function listen(screen, pad, isPlaying, send) {
  addEventListener("keydown", (event) => {
    // Windows reports AltGr as Ctrl and Alt together, and on a Mac, Option types characters.
    const typed = [...event.key].length === 1;
    const chord = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph") && !isOption(event));
    const name = typed ? event.key : NAMES[event.key] && (event.shiftKey ? "shift+" : "") + NAMES[event.key];
    if (!name || chord || !isPlaying()) return;
    event.preventDefault();
    send("key", name, event.repeat);
  });
  addEventListener("paste", (event) => isPlaying() && send("paste", event.clipboardData.getData("text")));
  followPointer(screen, send);
  showPad(pad, 0, (name) => isPlaying() && send("key", name, false));
}

const isOption = (event) => !event.ctrlKey && navigator.platform.startsWith("Mac") && event.key.length === 1;

function followPointer(screen, send) {
  const { canvas } = screen;
  let [last, button, turned] = ["", "none", 0];
  const tell = (event, action) => send("mouse", ...screen.cellAt(event), action, button);
  canvas.onpointermove = (event) => {
    const cell = String(screen.cellAt(event));
    if (event.isPrimary && cell !== last) tell(event, button === "none" ? "move" : "drag");
    last = cell;
  };
  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || !BUTTONS[event.button]) return;
    canvas.onpointermove(event); // A finger has not hovered its way here.
    canvas.setPointerCapture(event.pointerId);
    button = BUTTONS[event.button];
    tell(event, "press");
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!event.isPrimary || button === "none") return;
    tell(event, "release");
    button = "none";
  };
  canvas.onwheel = (event) => {
    if (event.ctrlKey) return; // That is the browser's zoom.
    event.preventDefault();
    turned += event.deltaY * (event.deltaMode ? WHEEL_NOTCH : 1);
    if (Math.abs(turned) < WHEEL_NOTCH) return;
    send("mouse", ...screen.cellAt(event), turned < 0 ? "wheel_up" : "wheel_down", "none");
    turned = 0;
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
}

function showPad(pad, number, press) {
  const key = (label, act, className = "") => {
    const button = Object.assign(document.createElement("button"), { textContent: label, className, onclick: act });
    button.onmousedown = (event) => event.preventDefault(); // It must not take the focus from the game.
    return button;
  };
  const [, small, large = []] = PADS[number];
  const next = (number + 1) % PADS.length;
  pad.replaceChildren(
    key(PADS[next][0], () => showPad(pad, next, press)),
    ...small.map((name) => key(LABELS[name] ?? name, () => press(name))),
    ...large.map((name) => key(LABELS[name] ?? name, () => press(name), "large")),
  );
}
