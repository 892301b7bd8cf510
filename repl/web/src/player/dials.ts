import type { Parameter } from '../engine/requests';
import { make } from './dom';

type Change = (text: string) => void;

interface Dial {
  element: HTMLElement;
  /** What its control was made for. */
  form: string;
  parameter: Parameter;
  show(parameter: Parameter): void;
}

/** With no range of its own, a number goes from nothing to twice its default. */
function rangeOf(parameter: Parameter): { min: string; max: string; step: string } {
  const value = Number(parameter.value);
  const guess =
    value === 0
      ? [0, /deg|°/.test(parameter.unit) ? 360 : 1]
      : [0, 2 * value].sort((a, b) => a - b);
  const [least = 0, most = 1] = (parameter.range ?? guess).map((end) =>
    Number(end.toPrecision(12)),
  );
  const isWhole = [value, least, most].every(Number.isInteger) && most - least > 2;
  const step = isWhole ? 1 : 10 ** Math.floor(Math.log10((most - least || 1) / 100));
  return { min: String(least), max: String(most), step: String(step) };
}

/** One that is being typed in, or dragged, is left alone. */
function setUnlessInUse(input: HTMLInputElement, value: string): void {
  if (!input.matches(input.type === 'range' ? ':active' : ':focus')) input.value = value;
}

function controlsFor(parameter: Parameter, change: Change): HTMLInputElement[] {
  const { name: ariaLabel, unit } = parameter;
  if (parameter.kind === 'truth') {
    const box = make('input', { type: 'checkbox', ariaLabel });
    box.oninput = () => change(box.checked ? 'TRUE' : 'FALSE');
    return [box];
  }
  const isNumber = parameter.kind === 'number';
  const field = make('input', { type: isNumber ? 'number' : 'text', step: 'any', ariaLabel });
  const { min, max } = rangeOf(parameter);
  Object.assign(field, { required: isNumber }, parameter.range && { min, max });
  field.onchange = () => field.reportValidity() && change(field.value + unit);
  if (!isNumber && !parameter.colour) return [field];
  const picker = make('input', {
    ariaLabel,
    ...(isNumber ? { type: 'range', ...rangeOf(parameter) } : { type: 'color' }),
  });
  picker.oninput = () => {
    field.value = picker.value;
    change(picker.value + unit);
  };
  return [picker, field];
}

function makeDial(parameter: Parameter, form: string, change: Change): Dial {
  const inputs = controlsFor(parameter, change);
  const name = make('span', {}, parameter.name.replaceAll('_', ' '));
  return {
    form,
    parameter,
    element: make(
      'label',
      { className: parameter.kind },
      name,
      make('span', {}, ...inputs, parameter.unit),
    ),
    show({ value, colour }) {
      for (const input of inputs) {
        if (input.type === 'checkbox') input.checked = value === 'TRUE';
        else
          setUnlessInUse(
            input,
            input.type === 'color' ? (colour?.slice(0, 7) ?? input.value) : value,
          );
      }
    },
  };
}

/** A control for each PARAMETER. */
export class Dials {
  readonly element = make('div', { className: 'dials' });
  readonly #dials = new Map<string, Dial>();
  readonly #change: (name: string, text: string) => void;

  constructor(change: (name: string, text: string) => void) {
    this.#change = change;
  }

  /** As it last was in a film that came to it. */
  find(name: string): Parameter | undefined {
    return this.#dials.get(name)?.parameter;
  }

  /** A control stays though the script has not come to it, since its setting may be why. */
  show(parameters: Parameter[]): void {
    for (const parameter of parameters) {
      const { name, kind, unit, range } = parameter;
      const form = JSON.stringify([kind, unit, range]);
      let dial = this.#dials.get(name);
      if (dial?.form !== form) {
        const old = dial;
        dial = makeDial(parameter, form, (text) => this.#change(name, text));
        if (old) old.element.replaceWith(dial.element);
        else this.element.append(dial.element);
        this.#dials.set(name, dial);
      }
      dial.parameter = parameter;
      dial.show(parameter);
    }
  }

  clear(): void {
    this.#dials.clear();
    this.element.replaceChildren();
  }
}
