import type { Bytes } from '../engine/requests';

/** The engine's sound is of 16 bits, left and right in turn, at this rate. */
export const sampleRate = 48_000;
const fullScale = 32768;

export function audioBufferOf(bytes: Bytes): AudioBuffer {
  const samples = new Int16Array(bytes.buffer);
  const length = Math.max(samples.length / 2, 1);
  const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate });
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let at = 0; at < length; ++at) channel[at] = (samples[2 * at + side] ?? 0) / fullScale;
  }
  return buffer;
}

/** By how many there are, where channels stand. Small letters are behind, and a dash is the bass. */
const layouts = ['', 'C', 'LR', 'LRC', 'LRlr', 'LRClr', 'LRC-lr', 'LRC-clr', 'LRC-lrlr'];

/** It mixes as ffmpeg does. Web Audio would drop the centre of most layouts, and clip 5.1. */
function mixedFor(side: number, sound: AudioBuffer): Float32Array {
  const shares: Record<string, number> = {
    C: Math.SQRT1_2,
    c: 0.5,
    ...(side === 0 ? { L: 1, l: Math.SQRT1_2 } : { R: 1, r: Math.SQRT1_2 }),
  };
  const weights = [...(layouts[sound.numberOfChannels] ?? 'LR')].map((place) => shares[place] ?? 0);
  const total = weights.reduce((sum, weight) => sum + weight);
  const mixed = new Float32Array(sound.length);
  weights.forEach((weight, channel) => {
    if (weight === 0) return;
    sound.getChannelData(channel).forEach((level, at) => {
      mixed[at] = (mixed[at] ?? 0) + level * (weight / total);
    });
  });
  return mixed;
}

export async function decodeSound(file: Bytes): Promise<Bytes> {
  const decoded = await new OfflineAudioContext(2, 1, sampleRate)
    .decodeAudioData(file.buffer)
    .catch(() => {
      throw new Error(
        'it is damaged, or is not in a form that this browser plays, such as WAV or MP3',
      );
    });
  const samples = new Int16Array(2 * decoded.length);
  for (const side of [0, 1]) {
    mixedFor(side, decoded).forEach((level, at) => {
      samples[2 * at + side] = Math.max(
        -fullScale,
        Math.min(Math.round(level * fullScale), fullScale - 1),
      );
    });
  }
  return new Uint8Array(samples.buffer);
}

/** In seconds. A frame may be this late without a gap. */
const cushion = 0.08;
const greatestLead = 0.4;

/** Plays each frame's sound straight after the last one's. */
export class Speaker {
  #context?: AudioContext;
  #volume?: GainNode;
  /** In samples, on the context's clock. */
  #end = 0;
  #lastFrame = 0;

  /** A browser allows sound only once the viewer has done something. */
  wake(): void {
    this.#context ??= new AudioContext({ sampleRate });
    this.#context.resume().catch(() => {});
  }

  play(frame: number, samples: Bytes): void {
    if (!this.#context) this.wake();
    const context = this.#context;
    if (context?.state !== 'running') return;
    const lead = this.#end / sampleRate - context.currentTime;
    if (!this.#volume || frame !== this.#lastFrame + 1 || lead < 0 || lead > greatestLead) {
      this.hush();
      this.#volume = new GainNode(context);
      this.#volume.connect(context.destination);
      this.#end = Math.round((context.currentTime + cushion) * sampleRate);
    }
    const buffer = audioBufferOf(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.#volume);
    source.start(this.#end / sampleRate);
    this.#end += buffer.length;
    this.#lastFrame = frame;
  }

  /** It fades, or it would click. */
  hush(): void {
    this.#volume?.gain.setTargetAtTime(0, this.#context?.currentTime ?? 0, 0.005);
    this.#volume = undefined;
  }

  close(): void {
    this.#context?.close();
    this.#context = this.#volume = undefined;
  }
}
