type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<HTMLElementTagNameMap[Tag]>;

/** Texts among the children stay text. Nothing in these pages is made from HTML that a user wrote. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** From a path that is stroked in a square of 24. */
export function icon(path: string, filled = false): SVGElement {
  const space = 'http://www.w3.org/2000/svg';
  const drawing = document.createElementNS(space, 'svg');
  drawing.setAttribute('viewBox', '0 0 24 24');
  drawing.setAttribute('class', filled ? 'icon filled' : 'icon');
  drawing.ariaHidden = 'true';
  drawing.appendChild(document.createElementNS(space, 'path')).setAttribute('d', path);
  return drawing;
}

export function iconButton(
  label: string,
  picture: SVGElement,
  onclick: () => void,
): HTMLButtonElement {
  return make('button', { type: 'button', title: label, ariaLabel: label, onclick }, picture);
}
