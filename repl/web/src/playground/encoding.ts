// Video and sound files, through WebCodecs. This is loaded when first needed.
import {
  AudioBufferSource,
  BufferTarget,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  VideoSample,
  VideoSampleSource,
  WavOutputFormat,
  WebMOutputFormat,
} from 'mediabunny';
import type { Bytes } from '../engine/requests';
import { audioBufferOf, sampleRate } from '../player/sound';

export async function encodeSound(samples: Bytes, lossless: boolean): Promise<Bytes> {
  const isPlain = lossless || !(await getFirstEncodableAudioCodec(['opus']));
  const output = new Output({
    format: isPlain ? new WavOutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const source = new AudioBufferSource(
    isPlain ? { codec: 'pcm-s16' } : { codec: 'opus', bitrate: 128_000 },
  );
  output.addAudioTrack(source);
  await output.start();
  await source.add(audioBufferOf(samples));
  await output.finalize();
  return new Uint8Array(output.target.buffer ?? new ArrayBuffer(0));
}

export interface Footage {
  width: number;
  height: number;
  rate: number;
  hasSound: boolean;
  frames: AsyncIterable<{ pixels: Bytes; samples: Bytes }>;
}

/** An MP4 if this browser can encode one that plays everywhere, and else a WebM. */
export async function encodeVideo({
  width,
  height,
  rate,
  hasSound,
  frames,
}: Footage): Promise<{ bytes: Bytes; ending: string }> {
  const sound = { numberOfChannels: 2, sampleRate };
  const isMp4 =
    (await getFirstEncodableVideoCodec(['avc'], { width, height })) &&
    (!hasSound || (await getFirstEncodableAudioCodec(['aac'], sound)));
  const codec = isMp4
    ? 'avc'
    : await getFirstEncodableVideoCodec(['vp9', 'vp8'], { width, height });
  if (!codec) throw new Error(`this browser cannot encode a video of ${width} by ${height}`);
  const output = new Output({
    format: isMp4 ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const pictures = new VideoSampleSource({ codec, bitrate: QUALITY_HIGH });
  const voices = hasSound
    ? new AudioBufferSource({ codec: isMp4 ? 'aac' : 'opus', bitrate: 160_000 })
    : undefined;
  output.addVideoTrack(pictures, { frameRate: rate });
  if (voices) output.addAudioTrack(voices);
  await output.start();
  try {
    let count = 0;
    for await (const { pixels, samples } of frames) {
      const picture = new VideoSample(pixels, {
        format: 'RGBX',
        codedWidth: width,
        codedHeight: height,
        timestamp: count++ / rate,
        duration: 1 / rate,
      });
      await pictures.add(picture).finally(() => picture.close());
      await voices?.add(audioBufferOf(samples));
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return {
    bytes: new Uint8Array(output.target.buffer ?? new ArrayBuffer(0)),
    ending: isMp4 ? 'mp4' : 'webm',
  };
}
