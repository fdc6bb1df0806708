// A real field over the screen's own. Only that raises a phone's keyboard, with its accents.

const ROWS_BENEATH = 3; // that are kept in view, for the buttons

export class Field {
  #state = null;
  #rewrites = null;

  constructor(input, screen, link) {
    Object.assign(this, { input, screen });
    input.addEventListener("input", () => link.send("text", input.value));
    input.addEventListener("keydown", (event) => {
      const key = { Enter: "\r", Escape: "\x1b" }[event.key];
      if (!key || event.isComposing) return;
      link.send("text", input.value);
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
    input.maxLength = state.longest;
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
