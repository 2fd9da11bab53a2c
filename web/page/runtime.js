// Loads Python's files once, for all the workers. web/build.py has compressed each.

import { $ } from "./dom.js";

async function fetched(name) {
  const response = await fetch(`runtime/${name}`);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function load() {
  const bar = $("#download progress");
  const sizes = await (await fetched("sizes.json")).json();
  bar.max = Object.values(sizes).reduce((sum, size) => sum + size);
  bar.value = 0;
  const part = async (name) => {
    const counter = new TransformStream({
      transform(chunk, next) {
        bar.value += chunk.length;
        next.enqueue(chunk);
      },
    });
    const { body } = await fetched(`${name}.bin`);
    const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return [name, new Blob([await new Response(unpacked).arrayBuffer()])];
  };
  return Object.fromEntries(await Promise.all(Object.keys(sizes).map(part)));
}

let loading;

export function runtime() {
  if (!loading) {
    $("#download").hidden = false;
    loading = load()
      .catch((error) => {
        loading = null;
        throw new Error(`Python did not load (${error.message}). Check your connection, and load the page again.`);
      })
      .finally(() => ($("#download").hidden = true));
  }
  return loading;
}
