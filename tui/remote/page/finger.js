// Turns a finger's taps and drags into what a terminal's mouse would send.

const SLOP = 10; // pixels that a tap may wander
const FRICTION = 0.995; // of a fling's speed, each millisecond
const SLOWEST = 0.15; // pixels a millisecond
const MOST_ROWS = 3; // in a frame

export function followFinger(glass, screen, type) {
  let drag = null;
  let fling = 0;

  function cellAt({ clientX, clientY }) {
    const box = glass.getBoundingClientRect();
    const within = (offset, size, count) => Math.min(Math.max(Math.ceil(offset / size), 1), count);
    const column = within(clientX - box.left, screen.cell.width, screen.terminal.cols);
    return `${column};${within(clientY - box.top, screen.cell.height, screen.terminal.rows)}`;
  }

  function scroll(gesture, pixels, most = Infinity) {
    gesture.owed += pixels;
    const rows = Math.trunc(gesture.owed / screen.cell.height);
    gesture.owed -= rows * screen.cell.height;
    const notch = `\x1b[<${rows > 0 ? 64 : 65};${gesture.cell}M`;
    if (rows) type(notch.repeat(Math.min(Math.abs(rows), most)));
  }

  function glide(gesture, before) {
    fling = requestAnimationFrame((now) => {
      const elapsed = Math.max(now - before, 0);
      gesture.speed *= FRICTION ** elapsed;
      fling = 0;
      if (Math.abs(gesture.speed) < SLOWEST) return;
      scroll(gesture, gesture.speed * elapsed, MOST_ROWS);
      glide(gesture, now);
    });
  }

  glass.addEventListener("pointerdown", (event) => {
    // A finger that stops a fling, or joins another, means no tap.
    const isTap = event.isPrimary && !fling;
    cancelAnimationFrame(fling);
    fling = 0;
    const { clientX: x, clientY: y, timeStamp: at } = event;
    drag = { cell: cellAt(event), x, y, at, isTap, speed: 0, owed: 0 };
  });

  glass.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const moved = event.clientY - drag.y;
    if (drag.isTap && Math.hypot(event.clientX - drag.x, moved) < SLOP) return;
    const speed = moved / Math.max(event.timeStamp - drag.at, 4);
    Object.assign(drag, { y: event.clientY, at: event.timeStamp, isTap: false });
    drag.speed = (drag.speed + speed) / 2;
    scroll(drag, moved);
  });

  glass.addEventListener("pointerup", (event) => {
    if (drag?.isTap) type(`\x1b[<0;${drag.cell}M\x1b[<0;${drag.cell}m`);
    else if (drag && event.timeStamp - drag.at < 80) glide(drag, performance.now());
    drag = null;
  });

  glass.addEventListener("pointercancel", () => (drag = null));
  glass.addEventListener(
    "wheel",
    (event) => scroll({ cell: cellAt(event), owed: 0 }, -Math.sign(event.deltaY) * 40),
    { passive: true },
  );
  // Otherwise a tap on Send would close the keyboard, and a second tap would zoom.
  for (const name of ["mousedown", "touchend", "contextmenu"]) {
    glass.addEventListener(name, (event) => event.cancelable && event.preventDefault());
  }
}
