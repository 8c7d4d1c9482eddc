// The buzzer: a square wave at the pitch that the firmware puts on its pin.

const VOLUME = 0.035;
const LEAD_S = 0.04; // Room for the stream's jitter, so that a tune keeps its rhythm.
const LONGEST_NOTE_S = 1;
const KEPT_AS = "tapbank-table-sound";

export function fitBuzzer(button) {
  let audio, wave, level;
  let offsetS = -Infinity;
  let on = localStorage.getItem(KEPT_AS) !== "off";

  // Browsers allow sound only once somebody has touched the page.
  function wake() {
    if (!audio) {
      audio = new AudioContext();
      wave = new OscillatorNode(audio, { type: "square" });
      level = new GainNode(audio, { gain: 0 });
      const casing = new BiquadFilterNode(audio, { frequency: 5000 });
      wave.connect(level).connect(casing).connect(audio.destination);
      wave.start();
    }
    audio.resume();
  }

  for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, { capture: true });
  button.setAttribute("aria-pressed", on);
  button.onclick = () => {
    on = !on;
    button.setAttribute("aria-pressed", on);
    localStorage.setItem(KEPT_AS, on ? "on" : "off");
    level?.gain.cancelScheduledValues(0);
    level?.gain.setValueAtTime(0, 0);
  };

  return function play(tones) {
    if (!on || !audio) return;
    for (const [atMs, pitchHz] of tones) {
      const aheadS = atMs / 1000 + offsetS - audio.currentTime;
      if (aheadS < 0 || aheadS > LONGEST_NOTE_S) offsetS = audio.currentTime + LEAD_S - atMs / 1000;
      const atS = Math.max(atMs / 1000 + offsetS, 0);
      if (pitchHz) wave.frequency.setValueAtTime(pitchHz, atS);
      level.gain.cancelScheduledValues(atS);
      level.gain.setValueAtTime(pitchHz ? VOLUME : 0, atS);
      // If the table stops in mid-note, the note ends all the same.
      level.gain.setValueAtTime(0, atS + LONGEST_NOTE_S);
    }
  };
}
