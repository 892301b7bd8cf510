// What xz-decompress would take from Node, for a browser that had no streams.
export const { ReadableStream } = globalThis;
