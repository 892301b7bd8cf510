import { resolve } from 'node:path';

export const web = resolve(import.meta.dirname, '..');
export const root = resolve(web, '../..');
export const built = `${root}/build/web`;
