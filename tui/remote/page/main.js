// Shows the guest's screen, which runs on the host's machine. Nothing here knows the game.

import { ring } from "./alert.js";
import { Field, oneLine, startOf } from "./field.js";
import { followFinger } from "./finger.js";
import { Link } from "./link.js";
import { Notice } from "./notice.js";
import { Screen, planFor } from "./terminal.js";

const element = (id) => document.getElementById(id);
const coarse = matchMedia("(pointer: coarse)");
const LONGEST_INPUT = 500; // characters in a message, which has a limit
const LONGEST_PASTE = 2000; // more than any field takes, and too few to be taken for a flood

let touch = coarse.matches;
let [screen, field, state] = [null, null, null];
let early = ""; // output that came before the widget did
let title = "Istanbul";
let fitted = [0, 0];

function size() {
  if (screen) return [screen.terminal.cols, screen.terminal.rows, touch];
  const { columns, rows } = planFor(innerWidth, innerHeight, touch);
  return [columns, rows, touch];
}

function show(text) {
  notice.hasPicture = true;
  if (screen) screen.write(text);
  else early += text;
}

function report(status, isFinal) {
  notice.show(status || (screen ? "" : "connecting"), isFinal);
  if (!status && document.title !== title) document.title = title;
}

function describe(news) {
  state = news;
  const root = document.documentElement;
  root.lang = notice.language = state.language;
  for (const [name, colour] of Object.entries(state.colours)) {
    root.style.setProperty(`--${name}`, colour);
  }
  document.querySelector("meta[name=theme-color]").content = state.colours.paper;
  if (!screen) return;
  if (screen.terminal.options.theme.background !== state.colours.paper) {
    screen.terminal.options.theme = { background: state.colours.paper };
  }
  field.show(touch ? state.field : null);
}

function type(keys) {
  const characters = [...keys];
  for (let at = 0; at < characters.length; at += LONGEST_INPUT) {
    link.send("input", characters.slice(at, at + LONGEST_INPUT).join(""));
  }
}

function fit() {
  const { clientWidth: width, clientHeight: height } = element("window");
  // A keyboard takes height from some browsers' windows, and must not change the layout.
  if (field.isInUse && width === fitted[0]) return field.place();
  fitted = [width, height];
  document.body.classList.toggle("touch", touch);
  screen.terminal.textarea.inputMode = touch ? "none" : "text";
  screen.fit(width, height, touch);
  link.send("window", ...size());
  field.place();
}

function setTouch(now) {
  if (now === touch) return;
  touch = now;
  fit();
  if (state) describe(state);
}

// The socket comes first, so that the guest's screen starts while the widget loads.
const notice = new Notice(() => link.claim());
const link = new Link({ size, show, report, describe });
try {
  screen = await Screen.open(element("terminal"));
} catch (error) {
  setTimeout(() => location.reload(), 3000);
  throw error;
}
field = new Field(element("field"), screen, link);
followFinger(element("glass"), screen, type);
screen.terminal.onData(type);
element("terminal").addEventListener(
  "paste",
  (event) => {
    event.preventDefault();
    event.stopPropagation();
    const text = oneLine(event.clipboardData.getData("text/plain"));
    screen.terminal.paste(startOf(text, LONGEST_PASTE));
  },
  { capture: true },
);
screen.terminal.onBell(ring);
screen.terminal.onTitleChange((text) => (document.title = title = text));
fit();
if (early) {
  screen.write(early);
  report("", false);
}
if (state) describe(state);
if (!touch) screen.terminal.focus();

addEventListener("resize", fit);
field.input.addEventListener("blur", () => setTimeout(fit, 400));
coarse.addEventListener("change", () => setTouch(coarse.matches));
// A laptop with a touch screen follows whichever was used last. That first touch only switches.
addEventListener(
  "touchstart",
  (event) => {
    if (touch) return;
    event.preventDefault();
    setTouch(true);
  },
  { capture: true, passive: false },
);
addEventListener(
  "keydown",
  () => {
    if (field.isInUse || !notice.button.hidden && !notice.box.hidden) return;
    setTouch(coarse.matches);
    screen.terminal.focus();
  },
  { capture: true },
);
