// Keeps pages working while the browser translates them.
//
// A translator takes text nodes out of the page and puts nodes of its own in their place. Preact
// would go on updating, moving and removing the nodes that it made, to no effect. So those go back
// in, emptied, beside their translation. As soon as Preact changes anything among them, the
// translation is dropped and they get their text again, which the translator then takes up afresh.
import { type ComponentChild, h, options, type VNode } from "preact";
import { isolateEveryName } from "../language/names";

/** What a translator has done to one element's children. */
interface Translation {
  /** Preact's text nodes that have been emptied, each with the text that it had. */
  originals: Map<Text, string>;
  standIns: Set<Node>;
}

const translations = new WeakMap<Node, Translation>();
const observer = new MutationObserver((changes) => settle(changes, false));

/** Call this once, with the function that first draws the app in `root`. */
export function surviveTranslation(root: HTMLElement, draw: () => void): void {
  const earlier = options.vnode;
  options.vnode = (vnode) => {
    protectVerbatim(vnode as VNode<Props>);
    earlier?.(vnode);
  };
  draw();
  observer.observe(root, { childList: true, subtree: true });
  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      settle(observer.takeRecords(), false);
      render();
      settle(observer.takeRecords(), true);
    });
}

/** Nodes that come or go outside a render are a translator's doing. */
function settle(changes: MutationRecord[], rendered: boolean): void {
  const translated = new Map<Node, MutationRecord[]>();
  const outdated = new Set<Node | null>();
  for (const change of changes) {
    const { type, target } = change;
    if (type === "characterData") {
      // Only emptied nodes are watched for this. A signal can write to one outside a render.
      translations.get(target.parentNode ?? target)?.originals.delete(target as Text);
      outdated.add(target.parentNode);
    } else if (rendered) outdated.add(target);
    else translated.set(target, [...(translated.get(target) ?? []), change]);
  }
  for (const [parent, its] of translated) keepOriginals(parent, its);
  for (const parent of outdated) if (parent) dropTranslation(parent);
  observer.takeRecords(); // These are the changes that were just made here.
}

function keepOriginals(parent: Node, changes: MutationRecord[]): void {
  const translation: Translation = translations.get(parent) ?? {
    originals: new Map(),
    standIns: new Set(),
  };
  const { originals, standIns } = translation;
  const moved = new Set<Node>();
  for (const { addedNodes, removedNodes } of changes) {
    for (const node of removedNodes) moved.add(node);
    for (const node of addedNodes) if (!moved.has(node)) standIns.add(node);
  }
  // Undoing the removals from the last to the first puts each node back among its neighbours.
  for (const { removedNodes, nextSibling } of changes.toReversed()) {
    for (const node of removedNodes) {
      if (!(node instanceof Text) || standIns.has(node) || node.parentNode === parent) continue;
      node.replaceWith(node.data); // The translator may have wrapped it rather than replaced it.
      if (!originals.has(node)) originals.set(node, node.data);
      node.data = "";
      parent.insertBefore(node, nextSibling?.parentNode === parent ? nextSibling : null);
      observer.observe(node, { characterData: true });
    }
  }
  if (!originals.size) return;
  translations.set(parent, translation);
  isolateEveryName.value = true;
  // "Show original" takes the translation away.
  if (![...standIns].some((node) => node.parentNode === parent)) dropTranslation(parent);
}

function dropTranslation(parent: Node): void {
  const translation = translations.get(parent);
  if (!translation) return;
  translations.delete(parent);
  for (const node of translation.standIns) node.parentNode?.removeChild(node);
  for (const [node, text] of translation.originals) node.data = text;
}

interface Props {
  class?: unknown;
  translate?: boolean;
  children?: ComponentChild;
}

const VERBATIM_ELEMENTS = new Set(["bdi", "code", "kbd"]);
const VERBATIM_CLASSES = /(^| )(name|name-tag|avatar|secret|invitation-code|invitation-link)( |$)/;
const TEXT_ONLY_ELEMENTS = new Set(["option", "text", "textarea", "title"]);
const ISOLATED = /\u2068(.*?)\u2069/;

/** Marks names, codes, keys, seeds and hashes as not to be translated, unless the markup says. */
function protectVerbatim({ type, props }: VNode<Props>): void {
  if (typeof type !== "string") return;
  if (VERBATIM_ELEMENTS.has(type) || VERBATIM_CLASSES.test(`${props.class}`)) {
    props.translate ??= false;
  } else if (isolateEveryName.peek() && !TEXT_ONLY_ELEMENTS.has(type)) {
    props.children = withNamesMarked(props.children);
  }
}

/** Gives each name within a sentence an element of its own. */
function withNamesMarked(child: ComponentChild): ComponentChild {
  if (Array.isArray(child)) return child.map(withNamesMarked);
  if (typeof child !== "string" || !ISOLATED.test(child)) return child;
  return child.split(ISOLATED).map((part, i) => (i % 2 ? h("bdi", null, part) : part));
}
