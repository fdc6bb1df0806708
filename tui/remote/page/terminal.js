// The terminal widget, and the size of text at which the game's layouts fill the window.

const FONTS = 'Menlo, "DejaVu Sans Mono", "Cascadia Mono", Consolas, "Droid Sans Mono", monospace';
const UPRIGHT = { columns: 44, rows: 36 };
const LOW = { columns: 90, rows: 18 };
const SMALL = { columns: 80, rows: 24 };
const LARGE = { columns: 120, rows: 38 };
const TELEVISION = { columns: 160, rows: 46 }; // where the pieces are drawn large
const ADVANCE = 0.61; // a cell's usual width, in font sizes
const LEADING = 1.2; // and its height
const TAP_ROW = 20; // pixels: whatever can be tapped is two rows high
// Phones draw these as emoji, unless asked for text.
const EMOJI_LIKE = /[♠☻↖↗↘↙▶◀►◄](?!\ufe0f)/g;

// textual-serve's script exports nothing, and on load opens a socket that it never reopens. So it
// is left to build one widget, and stopped once that has the parts that are wanted here.
async function widgetParts() {
  await new Promise((loaded, failed) => {
    const script = Object.assign(document.createElement("script"), { src: "/page/widget.js" });
    document.head.append(script);
    script.addEventListener("load", loaded);
    script.addEventListener("error", failed);
  });
  const build = window.onload;
  window.onload = null;
  const bait = Object.assign(document.createElement("div"), { className: "textual-terminal" });
  bait.dataset.fontSize = "16";
  document.body.append(bait);
  let widget;
  Object.defineProperty(Object.prototype, "weblinksAddon", {
    configurable: true,
    set() {
      widget = this;
      throw new Error("far enough");
    },
  });
  try {
    build();
  } catch (error) {
    if (!widget) throw error;
  } finally {
    delete Object.prototype.weblinksAddon;
    bait.remove();
  }
  return {
    Terminal: widget.terminal.constructor,
    Canvas: widget.canvasAddon.constructor,
    Unicode: widget.unicode11Addon.constructor,
  };
}

// The fewest cells that the window should hold, and the largest text that would give them.
export function planFor(width, height, touch) {
  const fontFor = (grid) => Math.min(width / grid.columns / ADVANCE, height / grid.rows / LEADING);
  if (!touch && fontFor(SMALL) >= 13) {
    const wanted = fontFor(TELEVISION) >= 16 ? TELEVISION : LARGE;
    return { ...SMALL, font: Math.min(Math.max(Math.floor(fontFor(wanted)), 13), 22) };
  }
  const grid = fontFor(UPRIGHT) >= fontFor(LOW) ? UPRIGHT : LOW;
  return { ...grid, font: Math.min(Math.max(fontFor(grid), 12), 24) };
}

export class Screen {
  static async open(element) {
    const { Terminal, Canvas, Unicode } = await widgetParts();
    const terminal = new Terminal({
      allowProposedApi: true,
      fontFamily: FONTS,
      scrollback: 0,
      rescaleOverlappingGlyphs: true,
      theme: { background: "#141824" },
    });
    terminal.loadAddon(new Unicode());
    terminal.unicode.activeVersion = "11";
    terminal.open(element);
    terminal.loadAddon(new Canvas());
    return new Screen(terminal, element);
  }

  constructor(terminal, element) {
    this.terminal = terminal;
    this.frame = element.parentElement;
    this.cell = { width: 0, height: 0 };
    element.terminal = terminal;
  }

  write(text) {
    this.terminal.write(text.replace(EMOJI_LIKE, "$&\ufe0e"));
  }

  fit(width, height, touch) {
    const plan = planFor(width, height, touch);
    const options = this.terminal.options;
    const room = { width: width / plan.columns, height: height / plan.rows };
    Object.assign(options, { lineHeight: 1, letterSpacing: 0, fontSize: plan.font });
    // Fonts differ, so the estimate is checked.
    while (options.fontSize > 6 && this.#overflows(room)) options.fontSize -= 0.25;
    if (touch) this.#stretch(room);
    const columns = Math.floor(width / this.cell.width + 1e-3);
    const rows = Math.floor(height / this.cell.height + 1e-3);
    this.terminal.resize(Math.min(columns, 300), Math.min(rows, 100));
    const { cols, rows: lines } = this.terminal;
    Object.assign(this.frame.style, {
      left: `${Math.floor((width - cols * this.cell.width) / 2)}px`,
      top: `${Math.floor((height - lines * this.cell.height) / 2)}px`,
      width: `${cols * this.cell.width}px`,
      height: `${lines * this.cell.height}px`,
    });
    return [cols, lines];
  }

  // Makes the cells as large as their room, up to what a finger needs. They are whole numbers of
  // the device's pixels.
  #stretch(room) {
    const [options, scale] = [this.terminal.options, devicePixelRatio];
    const height = Math.floor(Math.min(room.height, Math.max(TAP_ROW, this.cell.height)) * scale);
    const spare = Math.floor(room.width * scale) - Math.round(this.cell.width * scale);
    options.lineHeight = Math.max((height + 0.5) / Math.round(this.cell.height * scale), 1);
    options.letterSpacing = Math.max(Math.min(spare, Math.floor(scale)), 0);
    this.#measure();
  }

  #overflows(room) {
    this.#measure();
    return this.cell.width > room.width || this.cell.height > room.height;
  }

  #measure() {
    const { cols, rows, element } = this.terminal;
    const style = element.querySelector(".xterm-screen").style;
    const exact = (length, cells) =>
      Math.round((parseFloat(length) / cells) * devicePixelRatio) / devicePixelRatio;
    this.cell = { width: exact(style.width, cols), height: exact(style.height, rows) };
  }
}
