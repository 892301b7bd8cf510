import type { Bytes } from '../engine/requests';

// Four bytes in five characters, where Base64 takes five and a third. None of them is a `<`.
const first = '('.charCodeAt(0);
const shunned = '<'.charCodeAt(0);

/** The length must be a multiple of four, as that of an .xz file is. */
export function toBase85(bytes: Uint8Array): string {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const codes = new Uint8Array((bytes.length / 4) * 5);
  for (let word = 0; word < bytes.length / 4; ++word) {
    let rest = words.getUint32(4 * word);
    for (let place = 4; place >= 0; --place, rest = Math.floor(rest / 85)) {
      const code = first + (rest % 85);
      codes[5 * word + place] = code >= shunned ? code + 1 : code;
    }
  }
  return new TextDecoder().decode(codes);
}

export function fromBase85(text: string): Bytes {
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let word = 0; word < text.length / 5; ++word) {
    let sum = 0;
    for (let place = 0; place < 5; ++place) {
      const code = text.charCodeAt(5 * word + place);
      sum = 85 * sum + (code > shunned ? code - 1 : code) - first;
    }
    words.setUint32(4 * word, sum);
  }
  return new Uint8Array(words.buffer);
}
