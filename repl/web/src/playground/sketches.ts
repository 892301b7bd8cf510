/** A script in the playground. */
export interface Sketch {
  id: string;
  name: string;
  source: string;
  /** When it was last changed. One from a link or the gallery has none, and is not kept, until then. */
  changed?: number;
}

const prefix = 'appl ';

/** A browser may refuse storage, or run out of it. */
export const settings = {
  get(key: string): string | undefined {
    try {
      return localStorage.getItem(prefix + key) ?? undefined;
    } catch {
      return undefined;
    }
  },
  keys(): string[] {
    try {
      return Object.keys(localStorage).flatMap((key) =>
        key.startsWith(prefix) ? key.slice(prefix.length) : [],
      );
    } catch {
      return [];
    }
  },
  set(key: string, value: string): boolean {
    try {
      localStorage.setItem(prefix + key, value);
      return true;
    } catch {
      return false;
    }
  },
};

/** Its id is new, so it can never take the place of another. */
export function newSketch(name: string, source: string): Sketch {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join('-'), name, source };
}

/** At once, so that nothing is lost if the tab is closed. False if the browser refuses. */
export function keepSketch(sketch: Sketch): boolean {
  sketch.changed = Date.now();
  return settings.set(`sketch ${sketch.id}`, JSON.stringify(sketch));
}

export function findSketch(id: string | undefined): Sketch | undefined {
  const kept = settings.get(`sketch ${id}`);
  return kept ? JSON.parse(kept) : undefined;
}

export function forgetSketch(id: string): void {
  localStorage.removeItem(`${prefix}sketch ${id}`);
}

/** The newest first. */
export function listSketches(): Sketch[] {
  const mark = 'sketch ';
  return settings
    .keys()
    .flatMap((key) => (key.startsWith(mark) && findSketch(key.slice(mark.length))) || [])
    .sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
}
