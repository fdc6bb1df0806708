// What the page says for itself, when the host's screen cannot.

import { WORDS } from "./words.js";

const spoken = navigator.languages.map((name) => name.split("-")[0]).find((code) => code in WORDS);

export class Notice {
  language = spoken ?? "en";
  hasPicture = false;

  constructor(again) {
    [this.box, this.sentence, this.button] = ["notice", "sentence", "again"].map((id) =>
      document.getElementById(id),
    );
    this.button.addEventListener("click", () => {
      this.show("connecting", false);
      again();
    });
    this.show("connecting", false);
  }

  // With no status, it goes.
  show(status, isFinal) {
    this.box.hidden = !status;
    if (!status) return;
    const words = WORDS[this.language];
    const isWaiting = status === "reconnecting" && !this.hasPicture;
    this.sentence.textContent = words[isWaiting ? "connecting" : status];
    this.button.textContent = words.again;
    this.button.hidden = !isFinal || status === "uninvited" || status === "cookies";
    this.box.classList.toggle("slim", this.hasPicture && !isFinal);
    document.title = "Istanbul";
  }
}
