// Other people's work that the engine and the pages hold, whose licences ask to be passed on.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { built, web } from './places';

/** For the one-file page, which has no room for the licences themselves. */
export const credits =
  'This page holds APPL and its script. APPL uses Box2D, Boost, Cairo (MPL 1.1), Clipper, Eigen (MPL 2.0), Expat, ' +
  'fast_float, fmt, FriBidi (LGPL 2.1), GIFLIB, GLU, HarfBuzz, Highway, JSON for Modern C++, libc++, libdeflate, ' +
  'libjpeg-turbo and the work of the Independent JPEG Group, libpng, libwebp, Little CMS, MathJax, musl, Pixman, ' +
  'tinygltf, tinyobjloader, utf8proc, xxHash, XZ Embedded and zlib. NOTICES.txt, which comes with APPL, has their licences.';

const debianPackages = [
  'fonts-dejavu-core',
  'fonts-inter',
  'libboost-dev',
  'libeigen3-dev',
  'libfast-float-dev',
  'libfmt-dev',
  'musl-dev',
  'nlohmann-json3-dev',
  'libglu1-mesa-dev',
  'zlib1g',
];
const npmPackages = [
  '@codemirror/view',
  '@lezer/highlight',
  'mathjax-full',
  'mediabunny',
  'xz-decompress',
];

function licencesIn(folder: string): string {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return files
    .filter((file) => /^(licen[cs]e|copying|copyright)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8'))
    .join('\n');
}

export function notices(): string {
  const folders = [
    ...readdirSync(`${built}/sources`).map((name) => [name, `${built}/sources/${name}`]),
    ...debianPackages.map((name) => [name, `/usr/share/doc/${name}`]),
    ...npmPackages.map((name) => [name, `${web}/node_modules/${name}`]),
  ];
  return [
    credits,
    ...folders.map(([name, folder]) => `==== ${name} ====\n\n${licencesIn(folder ?? '')}`),
  ].join('\n\n');
}
