// The screen's bell, as a vibration and a soft chime. Browsers allow them after a first tap or key.

const NOTES = [660, 880]; // Hz
const NOTE = 0.14; // seconds

let audio = null;

for (const name of ["pointerup", "touchend", "keydown"]) {
  addEventListener(
    name,
    () => {
      // Later, as making one takes long enough to delay the tap's own repaint.
      if (!audio && window.AudioContext) setTimeout(() => (audio ??= new AudioContext()), 300);
      else if (audio?.state !== "running") audio?.resume();
    },
    { capture: true, passive: true },
  );
}

export function ring() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([90, 60, 90]);
  if (audio?.state !== "running") return;
  NOTES.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = frequency;
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE);
  });
}
