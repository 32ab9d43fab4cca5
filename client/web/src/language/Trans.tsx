import type { MessageDescriptor } from "@lingui/core";
import { type ComponentChild, cloneElement, isValidElement, type VNode } from "preact";
import { masked, unmasked } from "./i18n";

type Elements = Record<string, VNode>;

/** A message names its elements by number: `<0>with text</0>`, or `<1/>` without. */
const ELEMENT = /<(\d+)>(.*?)<\/\1>|<(\d+)\/>/s;

/** Draws a message that has elements in it. The build turns each `<Trans>` into this. */
export function Trans({ components, ...message }: MessageDescriptor & { components?: Elements }) {
  const elements = { ...components };
  const values = { ...message.values };
  // A value can be an element too, as in Lingui's own `Trans`. It gets the next number.
  for (const [name, value] of Object.entries(values)) {
    if (!isValidElement(value)) continue;
    const number = Object.keys(elements).length;
    elements[number] = value;
    values[name] = { toString: () => `<${number}/>` }; // A string would be masked.
  }
  return <>{withElements(masked({ ...message, values }), elements)}</>;
}

function withElements(text: string, elements: Elements): ComponentChild[] {
  const found = ELEMENT.exec(text);
  if (!found) return text ? [unmasked(text)] : [];
  const [whole, paired, inside = "", single = ""] = found;
  return [
    ...withElements(text.slice(0, found.index), elements),
    paired
      ? cloneElement(elements[paired] as VNode, null, ...withElements(inside, elements))
      : elements[single],
    ...withElements(text.slice(found.index + whole.length), elements),
  ];
}
