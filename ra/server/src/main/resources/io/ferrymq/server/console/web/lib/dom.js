// Makes and updates elements. A string only ever becomes a text node or an attribute's value, never markup.

/** Control characters, and those that turn text round or cannot be seen. Joiners stay, for emoji and scripts. */
const DECEPTIVE = /(?![\t\n\u200c\u200d]|\r\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
const HANDLERS = ['onclick', 'onsubmit', 'oninput'];

/**
 * `el('a.quiet', { href }, 'text', more)`. The attributes are optional. Children may be nested in arrays. A child or an
 * attribute that is false, null or undefined is left out.
 */
export function el(selector, ...children) {
  const [, tag, id, classes] = selector.match(/^(\w+)(?:#([\w-]+))?(.*)$/);
  const element = document.createElement(tag);
  const given = children[0]?.constructor === Object ? children.shift() : {};
  const attributes = { id, class: classes.replaceAll('.', ' ').trim() || null, ...given };
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) {
      element[name] = value;
    } else if (isPresent(value)) {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Makes the parent's children like these, and keeps the nodes that it can, so that a refresh disturbs neither the focus
 * nor selected text. A node with a `data-key` is only ever reused for the same key.
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  patchChildren(parent, nodes(children));
  if (focused !== document.activeElement) {
    (focused.isConnected ? focused : parent.closest('[tabindex]'))?.focus({ preventScroll: true });
  }
}

function patchChildren(parent, wanted) {
  const spare = Map.groupBy([...parent.childNodes], identity);
  const kept = wanted.map(node => {
    const old = spare.get(identity(node))?.shift();
    return old ? update(old, node) : node;
  });
  [...spare.values()].flat().forEach(node => node.remove());
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node) {
      parent.insertBefore(node, parent.childNodes[index] ?? null);
    }
  });
}

function update(old, node) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== node.data) {
      old.data = node.data;
    }
    return old;
  }
  old.getAttributeNames().filter(name => !node.hasAttribute(name)).forEach(name => old.removeAttribute(name));
  [...node.attributes].filter(({ name, value }) => old.getAttribute(name) !== value)
    .forEach(({ name, value }) => old.setAttribute(name, value));
  HANDLERS.forEach(name => old[name] = node[name]);
  patchChildren(old, [...node.childNodes]);
  return old;
}

function identity(node) {
  return `${node.nodeName} ${node.dataset?.key}`;
}

function nodes(children) {
  return children.flat(Infinity).filter(child => isPresent(child) && child !== '')
    .map(child => child instanceof Node ? child : new Text(visible(String(child))));
}

function visible(text) {
  return text.replace(DECEPTIVE, character => `\\u${character.codePointAt(0).toString(16).padStart(4, '0')}`);
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}
