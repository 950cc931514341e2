// Sounds a board's notes, a little late so that they keep their rhythm.
import type { Note } from "../python/calls";

const DELAY_S = 0.06;
const VOLUME = 0.05;
const HIGHEST_HZ = 12_000;

let audio: AudioContext | undefined;

export class Speaker {
  private voice?: { wave: OscillatorNode; volume: GainNode };

  /** `nowMs` is the board's time. */
  play(notes: Note[], nowMs: number): void {
    // A browser allows no sound until the page has been touched.
    if (!navigator.userActivation?.hasBeenActive) return;
    audio ??= new AudioContext();
    if (audio.state === "suspended") void audio.resume();
    if (!this.voice) {
      const wave = new OscillatorNode(audio, { type: "square" });
      const volume = new GainNode(audio, { gain: 0 });
      wave.connect(volume).connect(audio.destination);
      wave.start();
      this.voice = { wave, volume };
    }
    for (const [ms, hz] of notes) {
      const time = audio.currentTime + Math.max(0, DELAY_S + (ms - nowMs) / 1000);
      if (hz) this.voice.wave.frequency.setValueAtTime(Math.min(hz, HIGHEST_HZ), time);
      this.voice.volume.gain.setTargetAtTime(hz ? VOLUME : 0, time, 0.002);
    }
  }

  silence(): void {
    this.voice?.wave.stop();
    this.voice?.volume.disconnect();
    this.voice = undefined;
  }
}

export function restAudio(): void {
  void audio?.suspend();
}
