// Small helpers for the page's elements. Whatever they are given stays text.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// `choices` has pairs of a value and its words. A value that is not among them is shown as it is.
export function select(name, label, choices, value) {
  const listed = choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  const options = listed.map(([own, words]) => new Option(words, own, false, own === value));
  const box = element("select", { name }, ...options);
  box.setAttribute("aria-label", label);
  return element("label", {}, label, box);
}

export function checkbox(name, label, checked, value = "true") {
  return element("label", {}, element("input", { type: "checkbox", name, value, checked }), label);
}

// Replaces some fields of a form, and keeps the keyboard's place among them.
export function showFields(parent, fields) {
  const name = parent.contains(document.activeElement) && document.activeElement.name;
  parent.replaceChildren(...fields);
  if (name) parent.querySelector(`[name="${name}"]`)?.focus();
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
