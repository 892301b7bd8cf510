// A worker holds one engine, so that no script can stall the page, and any can be stopped.
import { Engine, Refusal } from '../engine/engine';
import type { Bytes } from '../engine/requests';
import { bytesOf, messageOf, type Supply, textOf } from '../engine/supplies';
import { Clock } from './clock';
import { drawEmoji } from './emoji';
import type { FromWorker, News, Order, ToWorker } from './messages';

declare function importScripts(address: string): void;
declare const applMaths: { typeset(request: string): string } | undefined;

function post(message: FromWorker, moved: (Bytes | undefined)[] = []): void {
  postMessage(message, { transfer: moved.flatMap((bytes) => bytes?.buffer ?? []) });
}

const needs = new Map<number, { resolve(bytes: Bytes): void; reject(error: Error): void }>();
let needsMade = 0;
let films = 0;

function askPage(what: Supply, key: Bytes): Promise<Bytes> {
  return new Promise((resolve, reject) => {
    needs.set(++needsMade, { resolve, reject });
    post({ need: needsMade, what, key });
  });
}

/** A script can print faster than a page can listen. */
async function tell(news: News): Promise<void> {
  post({ news, films }, [news.pixels?.bytes, news.samples]);
  if (news.printed.length < 100) return;
  await new Promise((resolve, reject) => {
    needs.set(++needsMade, { resolve, reject });
    post({ catchUp: needsMade });
  });
}

function setFormula(request: Bytes): Bytes | Promise<Bytes> {
  if (typeof applMaths !== 'undefined') return bytesOf(applMaths.typeset(textOf(request)));
  return askPage('part', bytesOf('maths.js')).then((script) => {
    importScripts(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    return setFormula(request);
  });
}

function supply(what: Supply, key: Bytes): Bytes | Promise<Bytes> {
  if (what === 'emoji') return drawEmoji(textOf(key));
  return what === 'formula' ? setFormula(key) : askPage(what, key);
}

function giveUp(error: unknown): void {
  const isTooDeep = error instanceof RangeError;
  post({ broken: isTooDeep ? 'the script nests too deeply for a browser' : messageOf(error) });
}

async function obey(clock: Clock, order: Order): Promise<void> {
  if (order.name === 'open') ++films;
  try {
    const { said, bytes } = await clock.obey(order);
    post({ done: order.id, said, bytes }, [bytes]);
  } catch (error) {
    if (error instanceof Refusal) post({ done: order.id, refusal: error.message });
    else giveUp(error);
  }
}

async function start(module: WebAssembly.Module): Promise<Clock> {
  const engine = await Engine.start(module, supply);
  const clock = new Clock(engine, tell);
  clock.run().catch(giveUp);
  return clock;
}

let started: Promise<Clock>;

async function hear(message: ToWorker): Promise<void> {
  if ('module' in message) started = start(message.module);
  const clock = await started;
  if ('order' in message) await obey(clock, message.order);
  if ('view' in message) clock.setView(message.view);
  if ('forgetFiles' in message) clock.engine.pantry.forgetFiles();
  if ('supplied' in message) {
    const need = needs.get(message.supplied);
    needs.delete(message.supplied);
    if (message.bytes) need?.resolve(message.bytes);
    else need?.reject(new Error(message.refusal));
  }
}

addEventListener('message', (event) => hear(event.data).catch(giveUp));
