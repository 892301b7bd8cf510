import { execFileSync } from 'node:child_process';
import { type Browser, chromium } from 'playwright-core';

/** The one that CHROMIUM names, or else the one on the PATH. */
export function startChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-gpu'],
  });
}
