// tools/build.ts gives these as text.
declare module '*.css' {
  const text: string;
  export default text;
}
declare module 'bundled:worker' {
  const text: string;
  export default text;
}
