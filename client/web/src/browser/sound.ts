// Every sound is synthesised, so there is nothing to download.
import { preferences } from "./preferences";

/** A sine-like note, or a rustle of filtered noise. Times are in seconds. */
interface Voice {
  kind: "note" | "rustle";
  hertz: number;
  length: number;
  volume: number;
  delay?: number;
}

function tune(pitches: number[], beat: number, length: number, volume = 0.14, after = 0): Voice[] {
  return pitches.map((hertz, i) => ({
    kind: "note",
    hertz,
    length,
    volume,
    delay: after + i * beat,
  }));
}

const SOUNDS = {
  card: [
    { kind: "rustle", hertz: 1400, length: 0.07, volume: 0.3 },
    { kind: "note", hertz: 170, length: 0.06, volume: 0.12 },
  ],
  flip: [{ kind: "rustle", hertz: 3200, length: 0.08, volume: 0.16 }],
  foundation: [
    { kind: "rustle", hertz: 1800, length: 0.05, volume: 0.2 },
    { kind: "note", hertz: 988, length: 0.2, volume: 0.06 },
  ],
  refusal: tune([196, 165], 0.08, 0.11),
  win: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.11, 0.5),
  tick: tune([587], 0, 0.14),
  go: tune([880, 1175], 0.02, 0.5),
  overtaken: tune([622, 466], 0.11, 0.22, 0.1),
  passing: tune([466, 622], 0.09, 0.2, 0.1),
  lead: tune([523, 659, 880], 0.08, 0.25, 0.11),
  feat: tune([659, 784, 988, 1319], 0.09, 0.4, 0.12),
  lastMinute: tune([784, 784, 988], 0.16, 0.25),
  lastSecond: tune([988], 0, 0.09, 0.12),
  arrival: tune([659, 988], 0.09, 0.3, 0.1),
  podium: [
    ...tune([392, 523, 659], 0.25, 0.4),
    ...tune([523, 659, 784, 1047], 0.02, 1.6, 0.1, 0.8),
  ],
} satisfies Record<string, Voice[]>;

export type Sound = keyof typeof SOUNDS;

let audio: AudioContext | undefined;

// Browsers let a page make sound only after a gesture, and phones suspend it again on a screen lock.
export async function wakeAudio(): Promise<void> {
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume();
}
for (const gesture of ["mouseup", "touchend", "keyup"])
  addEventListener(gesture, () => preferences.sound.peek() && wakeAudio());

/** Silent until the visitor has touched the page, and by default when their option is off. */
export function playSound(sound: Sound, wanted = preferences.sound.peek()): void {
  if (audio?.state !== "running" || !wanted) return;
  for (const voice of SOUNDS[sound]) sing(audio, voice);
}

function sing(context: AudioContext, { kind, hertz, length, volume, delay = 0 }: Voice): void {
  const start = context.currentTime + delay;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.006);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  const source =
    kind === "note"
      ? new OscillatorNode(context, { type: "triangle", frequency: hertz })
      : new AudioBufferSourceNode(context, { buffer: noise(context) });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: hertz, Q: 0.8 });
  source.connect(filter).connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

const NOISE_SECONDS = 0.1;
let buffer: AudioBuffer | undefined;

/** Made once, as a rustle comes with nearly every move. */
function noise({ sampleRate }: AudioContext): AudioBuffer {
  if (buffer) return buffer;
  buffer = new AudioBuffer({ sampleRate, length: Math.ceil(sampleRate * NOISE_SECONDS) });
  const samples = Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1);
  buffer.copyToChannel(samples, 0);
  return buffer;
}
