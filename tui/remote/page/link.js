// The socket to the host, which comes back by itself.

const STALE = 4500; // ms of silence after which input is dropped, rather than played late
const SILENCE = 7000; // and after which the socket is given up
const FIRST_RETRY = 250;
const LAST_RETRY = 2000;
// Only the guest's own choice brings the page back after these.
const FINAL = new Set(["left", "elsewhere", "uninvited", "cookies", "broken", "flood"]);

export class Link {
  #socket = null;
  #heard = 0;
  #delay = FIRST_RETRY;
  #retry = 0;
  #tab = Math.random().toString(36).slice(2);
  #claiming = true; // the guest has turned to this tab, so it may take the screen from another
  #ending = "";

  // `page` has `size()`, `show(text)`, `describe(state)` and `report(status, isFinal)`.
  constructor(page) {
    this.page = page;
    setInterval(() => this.#checkSilence(), 500);
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.claim());
    addEventListener("pagehide", () => this.#drop());
    this.#connect();
  }

  claim() {
    [this.#claiming, this.#ending] = [true, ""];
    this.#connect();
  }

  send(...message) {
    if (this.#socket?.readyState === WebSocket.OPEN && Date.now() - this.#heard < STALE) {
      this.#socket.send(JSON.stringify(message));
    }
  }

  #wake() {
    if (this.#ending === "elsewhere" && !document.hidden) this.claim();
    else if (!FINAL.has(this.#ending) && (!this.#socket || this.#isStale())) this.#connect();
  }

  #isStale() {
    return Date.now() - this.#heard > STALE;
  }

  #checkSilence() {
    if (!this.#socket || !this.#isStale()) return;
    this.page.report(this.#ending || "reconnecting", false);
    if (Date.now() - this.#heard > SILENCE) this.#connect();
  }

  #connect() {
    this.#drop();
    const [columns, rows, touch] = this.page.size();
    const invitation = location.pathname.replaceAll("/", "");
    const query = { columns, rows, touch, invitation, tab: this.#tab, claim: this.#claiming };
    const socket = new WebSocket(`ws://${location.host}/page/socket?${new URLSearchParams(query)}`);
    const decoder = new TextDecoder();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send("window", ...this.page.size());
    socket.onmessage = ({ data }) => {
      this.#heard = Date.now();
      if (typeof data === "string") this.#obey(...JSON.parse(data));
      else this.#show(decoder.decode(data, { stream: true }));
    };
    socket.onclose = () => this.#lost();
    [this.#socket, this.#heard, this.shown] = [socket, Date.now(), false];
  }

  #show(text) {
    [this.#claiming, this.#ending, this.#delay, this.shown] = [false, "", FIRST_RETRY, true];
    this.send("seen");
    this.page.show(text);
    this.page.report("", false);
  }

  #obey(kind, value) {
    if (kind === "state") this.page.describe(value);
    if (kind === "end") {
      this.#ending = value;
      this.#lost();
    }
    if (kind === "beat") {
      this.send("beat");
      if (this.shown) this.page.report("", false);
    }
  }

  #lost() {
    this.#drop();
    const isFinal = FINAL.has(this.#ending);
    this.page.report(this.#ending || "reconnecting", isFinal);
    if (isFinal) return;
    this.#retry = setTimeout(() => this.#connect(), this.#delay);
    this.#delay = Math.min(2 * this.#delay, LAST_RETRY);
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
