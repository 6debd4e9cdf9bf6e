// A console's cells on a canvas, in the bitmap font that the window and pictures use.

const [WIDTH, HEIGHT] = [10, 20]; // Of a cell, in the font's pixels.
const [FEWEST_COLUMNS, FEWEST_ROWS] = [80, 24];
const [MOST_COLUMNS, MOST_ROWS] = [160, 50]; // A frame takes longer with every cell.
const WORDS = 3; // To a cell: its glyph, its foreground and its background.
const TAIL = 0; // The glyph of the second cell of a wide character.

export class Screen {
  #font = new Map();
  #words = [];
  #image = null;
  #scale = 1;

  constructor(canvas, text) {
    this.canvas = canvas;
    this.text = text;
  }

  async loadFont(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the font gave ${response.status}`);
    for (const [, code, rows] of (await response.text()).matchAll(/ENCODING (\d+).*?BITMAP\s+(.*?)\s+ENDCHAR/gs)) {
      this.#font.set(Number(code), rows.split(/\s+/).map((row) => parseInt(row, 16)));
    }
  }

  // Return the columns and rows that fill the space. The font is magnified by a whole number where that fits.
  fit() {
    const { clientWidth, clientHeight } = this.canvas.parentElement;
    const [across, down] = [clientWidth / WIDTH, clientHeight / HEIGHT].map((cells) => cells * devicePixelRatio);
    const wanted = Math.max(Math.round(devicePixelRatio), Math.floor(Math.min(across / 120, down / 34)), 1);
    this.#scale = Math.min(wanted, across / FEWEST_COLUMNS, down / FEWEST_ROWS) || 1;
    const cells = (room, fewest, most) => Math.max(fewest, Math.min(most, Math.floor(room / this.#scale)));
    return [cells(across, FEWEST_COLUMNS, MOST_COLUMNS), cells(down, FEWEST_ROWS, MOST_ROWS)];
  }

  cellAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const within = (share, cells) => Math.max(0, Math.min(cells - 1, Math.floor(share * cells)));
    return [
      within((clientX - box.left) / box.width, this.canvas.width / WIDTH),
      within((clientY - box.top) / box.height, this.canvas.height / HEIGHT),
    ];
  }

  draw(words, columns, rows) {
    const { canvas } = this;
    const context = canvas.getContext("2d");
    if (this.#image?.width !== columns * WIDTH || this.#image.height !== rows * HEIGHT) {
      this.#image = new ImageData((canvas.width = columns * WIDTH), (canvas.height = rows * HEIGHT));
      this.#words = [];
    }
    const pixels = new Int32Array(this.#image.data.buffer);
    const strangers = [];
    let text = "";
    for (let at = 0; at < words.length; at += WORDS) {
      const [code, fore, back] = [words[at], words[at + 1], words[at + 2]];
      const [x, y] = [((at / WORDS) % columns) * WIDTH, Math.floor(at / WORDS / columns) * HEIGHT];
      const glyph = this.#font.get(code);
      text += (x || !y ? "" : "\n") + (code === TAIL ? "" : String.fromCodePoint(code));
      if (!glyph && code !== TAIL) strangers.push([code, fore, x, y, words[at + WORDS] === TAIL ? 2 : 1]);
      if (code === this.#words[at] && fore === this.#words[at + 1] && back === this.#words[at + 2]) continue;
      for (let row = 0; row < HEIGHT; row++) {
        const first = (y + row) * columns * WIDTH + x;
        for (let bit = 0; bit < WIDTH; bit++) {
          pixels[first + bit] = (glyph && glyph[row] & (0x8000 >> bit) ? fore : back) | 0xff000000;
        }
      }
    }
    context.putImageData(this.#image, 0, 0);
    // What the font lacks, such as a title in Chinese, is left to the browser's fonts.
    context.font = "16px monospace";
    for (const [code, fore, x, y, cells] of strangers) {
      context.fillStyle = `rgb(${fore & 255} ${(fore >> 8) & 255} ${(fore >> 16) & 255})`;
      context.fillText(String.fromCodePoint(code), x, y + 16, cells * WIDTH);
    }
    this.#words = words;
    this.text.textContent = text;
    this.#place();
  }

  #place() {
    const { style, width, height, parentElement } = this.canvas;
    const size = this.#scale / devicePixelRatio;
    const margin = (room, used) => `${Math.max(0, Math.floor((room - used * size) / 2))}px`;
    style.width = `${width * size}px`;
    style.left = margin(parentElement.clientWidth, width);
    style.top = margin(parentElement.clientHeight, height);
    style.imageRendering = this.#scale >= 2 || this.#scale === 1 ? "pixelated" : "auto";
  }
}
