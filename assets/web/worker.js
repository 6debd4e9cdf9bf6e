// Python and the game, off the page's thread. See game/cli/web/app.py for the other side.

import { Storage } from "./storage.js";

const [HOME, OPENED] = ["/hollowstep", "/opened"];
const LARGEST_FILE = 128 << 20;

const tell = (...message) => postMessage(message);
let FS, app, storage, timer;
let [waiting, stopped] = [[], false];

function stop(reason) {
  stopped = true;
  tell("stop", reason);
}

// The archives are gzipped tar files. They are unpacked here, since a host may not compress what it serves.
let loaded = 0;
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  const counting = new TransformStream({
    transform(chunk, next) {
      tell("progress", (loaded += chunk.length));
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(unpacked).arrayBuffer());
  const [files, decoder] = [new Map(), new TextDecoder()];
  const field = (at, length) => decoder.decode(tar.subarray(at, at + length)).split("\0")[0];
  for (let at = 0, size; tar[at]; at += 512 + Math.ceil(size / 512) * 512) {
    size = parseInt(field(at + 124, 12), 8);
    files.set([field(at + 345, 155), field(at, 100)].filter(Boolean).join("/"), tar.subarray(at + 512, at + 512 + size));
  }
  return files;
}

function write(path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, { canOwn: true });
}

const folder = {
  read: (path) => FS.readFile(`${HOME}/${path}`),
  stamps(under = "", found = new Map()) {
    for (const name of FS.readdir(`${HOME}/${under}`).filter((name) => name !== "." && name !== "..")) {
      const { mode, ino, size, mtime } = FS.stat(`${HOME}/${under}${name}`);
      if (FS.isDir(mode)) this.stamps(`${under}${name}/`, found);
      else found.set(under + name, `${ino} ${size} ${+mtime}`);
    }
    return found;
  },
};

async function start(runtime, query) {
  const [{ loadPyodide }, { default: createPyodideModule }, python, game] = await Promise.all([
    import(`${runtime}/pyodide.js`),
    import(`${runtime}/pyodide.asm.js`),
    download(`${runtime}/python.bin`),
    download(new URL("game.bin", import.meta.url)),
  ]);
  // Pyodide fetches its parts by name. From here on, nothing can reach the network that way.
  self.fetch = async (url) => new Response(python.get(String(url).split("/").pop()), { headers: { "Content-Type": "application/wasm" } });
  const pyodide = await loadPyodide({ indexURL: runtime, createPyodideModule, env: { HOLLOWSTEP_HOME: HOME, HOME: `${HOME}/scenes` } });
  FS = pyodide.FS;
  for (const [path, bytes] of [...python, ...game]) if (path.startsWith("lib/")) write(`/${path}`, bytes);
  pyodide.runPython("import gc; gc.set_threshold(50_000)"); // Imports make many objects and no garbage.
  const { App } = pyodide.pyimport("game.cli.web.app");

  // Sites under different paths of one host keep their files apart.
  const name = `hollowstep ${new URL("..", import.meta.url).pathname}`;
  storage = new Storage(name, (text) => tell("trouble", text), () => stop("The game has moved to another tab, with your runs."));
  for (const [path, bytes] of await storage.take()) write(`${HOME}/${path}`, bytes);
  storage.watch(folder);
  const show = (cells, width, height) => {
    const { buffer } = cells.toJs();
    cells.destroy();
    postMessage(["frame", buffer, width, height], [buffer]);
  };
  app = App(show, query, JSON.stringify(waiting.splice(0)));
  step();
}

function run(work) {
  clearTimeout(timer);
  if (stopped) return;
  try {
    const seconds = work();
    if (seconds !== undefined) timer = setTimeout(step, Math.ceil(seconds * 1000));
  } catch (error) {
    console.error(error);
    stop(`The game has crashed, and your run is as it was last saved: ${error.message.trim().split("\n").pop()}`);
  }
  storage.keep();
}

const step = () => run(() => app.step(JSON.stringify(waiting.splice(0))));

// A message to itself waits behind the input that has already come, so all of that is handled before one frame.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => waiting.length && step();

const answers = {
  start: (runtime, query) => start(runtime, query).catch((error) => stop(`The game could not be loaded: ${error.message}`)),
  input(message) {
    if (waiting.push(message) === 1 && app) port2.postMessage(null);
  },
  files: () => tell("files", [...folder.stamps().keys()].map((path) => [path, folder.read(path)])),
  async open(files) {
    // One byte over the limit is enough for the readers, whose own limits are no higher, to refuse a file.
    const contents = await Promise.all(files.map((file) => file.slice(0, LARGEST_FILE + 1).arrayBuffer()));
    const paths = new Set(files.map((file) => `${OPENED}/${file.name}`));
    files.forEach((file, at) => write(`${OPENED}/${file.name}`, new Uint8Array(contents[at])));
    run(() => app.open(...paths));
    paths.forEach((path) => FS.unlink(path));
  },
};
onmessage = ({ data: [kind, ...values] }) => answers[kind](...values);
