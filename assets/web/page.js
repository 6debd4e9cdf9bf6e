// The page: it shows what the worker draws, and sends it the input. The game itself is in the worker.

import { showFiles } from "./files.js";
import { listen } from "./input.js";
import { Screen } from "./screen.js";

const find = (selector) => document.querySelector(selector);
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const send = (...message) => worker.postMessage(["input", message]);
const screen = new Screen(find("canvas"), find("#text"));

function stop(reason) {
  find("#status").textContent = reason;
  find("#cover").hidden = find("#again").hidden = false;
  find("progress").hidden = true;
}

const answers = {
  progress(bytes) {
    const share = bytes / document.body.dataset.bytes;
    find("progress").value = 0.9 * share;
    find("#status").textContent = share < 1 ? "Loading…" : "Starting…";
  },
  frame(words, width, height) {
    screen.draw(new Int32Array(words), width, height);
    find("#cover").hidden = true;
    find("#files").disabled = false;
  },
  trouble(text) {
    find("#trouble").textContent = text;
    find("#trouble").hidden = !text;
  },
  files: (files) => showFiles(find("#list"), files, open),
  stop,
};
worker.onmessage = ({ data: [kind, ...values] }) => answers[kind](...values);
worker.onerror = () => stop("The game could not start in this browser.");

function open(files) {
  worker.postMessage(["open", files]);
  find("dialog").close();
}

find("#again").onclick = () => location.reload();
find("#files").onclick = ({ target }) => {
  target.blur(); // Or the focus would come back to it, and take the game's Enter.
  worker.postMessage(["files"]);
  find("dialog").showModal();
};
// The game has Tab, so the button needs a key of its own.
addEventListener("keydown", ({ key }) => key === "F2" && !find("dialog").open && find("#files").click());
find("input").onchange = ({ target }) => {
  open([...target.files]);
  target.value = "";
};

send("size", ...screen.fit());
new ResizeObserver(() => send("size", ...screen.fit())).observe(find("main"));
listen(screen, find("#pad"), () => find("#cover").hidden && !find("dialog").open, send);
try {
  await screen.loadFont(new URL("font.bdf", import.meta.url));
  worker.postMessage(["start", new URL(document.body.dataset.runtime, location).href, location.search]);
} catch (error) {
  stop(`The game could not be loaded: ${error.message}`);
}
