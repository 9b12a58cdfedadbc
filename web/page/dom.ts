import type { Choice, Point } from "./protocol";

/** An element of web/page/page.html. */
export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Text among the children stays text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A screen reader would announce even the same words again. */
export function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

export function offer(list: HTMLSelectElement, choices: Choice[]): HTMLSelectElement {
  const groups = new Map<string, HTMLElement>([["", list]]);
  for (const { value, name, group } of choices) {
    const parent = groups.get(group) ?? list.appendChild(make("optgroup", { label: group }));
    groups.set(group, parent);
    parent.append(new Option(name, value));
  }
  return list;
}

/** In a frame that is folded away there is no room at all, and nothing could be laid out. */
export function sizeOf({ clientWidth, clientHeight }: HTMLElement): Point {
  return [Math.max(clientWidth, 100), Math.max(clientHeight, 100)];
}

export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
