// A real field over the screen's own. Only that raises a phone's keyboard, with its accents.

const ROWS_BENEATH = 3; // that are kept in view, for the buttons
const LONGEST = 600; // characters: more than any field takes, and few enough for one message
const ESCAPES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b/g;

// Browsers differ on line breaks in a field: some drop them, and so run two words together.
export function oneLine(text) {
  return text.replace(ESCAPES, "").replace(/\s+/g, (gap, at) => {
    const isAtAnEnd = at === 0 || at + gap.length === text.length;
    return isAtAnEnd && /[\r\n]/.test(gap) ? "" : " ";
  });
}

export function startOf(text, length) {
  return [...text.slice(0, 2 * length)].slice(0, length).join("");
}

export class Field {
  #state = null;
  #rewrites = null;

  constructor(input, screen, link) {
    Object.assign(this, { input, screen });
    // The screen cuts what is too long, and says so. `maxLength` would do it unseen, and mid-emoji.
    const send = () => link.send("text", startOf(input.value, LONGEST));
    input.addEventListener("input", send);
    input.addEventListener("paste", (event) => {
      event.preventDefault();
      const text = oneLine(event.clipboardData.getData("text/plain"));
      input.setRangeText(startOf(text, LONGEST), input.selectionStart, input.selectionEnd, "end");
      send();
    });
    input.addEventListener("keydown", (event) => {
      const key = { Enter: "\r", Escape: "\x1b" }[event.key];
      if (!key || event.isComposing) return;
      send();
      link.send("input", key);
    });
    for (const name of ["focus", "blur"]) input.addEventListener(name, () => this.#slide());
    for (const name of ["resize", "scroll"]) {
      visualViewport.addEventListener(name, () => this.#slide());
    }
  }

  get isInUse() {
    return document.activeElement === this.input;
  }

  // `state` is null while the screen has no field.
  show(state) {
    const [input, isNew] = [this.input, !this.#state];
    this.#state = state;
    if (!state) input.blur();
    input.hidden = !state;
    if (!state) return;
    // What is being typed is newer than the screen's copy, unless the screen itself changed it.
    if (isNew || state.rewrites !== this.#rewrites) input.value = state.value;
    this.#rewrites = state.rewrites;
    this.place();
    if (isNew && !state.value && navigator.userActivation?.isActive) {
      input.focus({ preventScroll: true });
    }
  }

  place() {
    if (!this.#state) return;
    const [x, y, columns, rows] = this.#state.region;
    const { width, height } = this.screen.cell;
    Object.assign(this.input.style, {
      left: `${x * width}px`,
      top: `${y * height}px`,
      width: `${columns * width}px`,
      height: `${rows * height}px`,
    });
    this.#slide();
  }

  // The keyboard covers the foot of the window, so the whole screen moves up out of its way.
  #slide() {
    const frame = this.screen.frame;
    let shift = 0;
    if (this.#state && this.isInUse && visualViewport.scale < 1.01) {
      const top = frame.offsetTop + this.input.offsetTop;
      const bottom = top + this.input.offsetHeight + ROWS_BENEATH * this.screen.cell.height;
      const hidden = Math.min(bottom, frame.offsetTop + frame.offsetHeight) - visualViewport.height;
      shift = visualViewport.offsetTop - Math.min(Math.max(hidden, 0), top);
    }
    frame.style.transform = shift ? `translateY(${Math.round(shift)}px)` : "";
  }
}
