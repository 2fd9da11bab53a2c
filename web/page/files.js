// The user's files. Python gets a copy of each, as `{ name, data }`.

const MOST_FILES = 10_000;
const MOST_BYTES = 300e6;
const TOO_MUCH = `That is over ${MOST_FILES.toLocaleString("en")} files or ${MOST_BYTES / 1e6} MB. Choose only your own files.`;

// A source has a path as its `name`, and `open()` gives the file as it is now.
export const chosenSources = (files) => [...files].map((file) => ({ name: file.name, open: async () => file }));

async function addEntry(entry, sources) {
  if (sources.length > MOST_FILES) throw new Error(TOO_MUCH);
  if (entry.isFile) {
    const open = () => new Promise((resolve, reject) => entry.file(resolve, reject));
    sources.push({ name: entry.fullPath.slice(1), open });
    return;
  }
  const reader = entry.createReader();
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries; (entries = await more()).length; ) {
    for (const inner of entries) await addEntry(inner, sources);
  }
}

// What was dropped can be read again after it has changed, which a chosen file often cannot.
export async function droppedSources({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const sources = entries.length ? [] : chosenSources(files);
  for (const entry of entries) await addEntry(entry, sources);
  if (!sources.length) throw new Error("There is no file in that.");
  return sources;
}

export class Unreadable extends Error {}

export async function copies(sources) {
  const made = [];
  let bytes = 0;
  for (const { name, open } of sources) {
    try {
      const file = await open();
      if ((bytes += file.size) > MOST_BYTES) throw new Error(TOO_MUCH);
      made.push({ name, data: new Blob([await file.arrayBuffer()]) });
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      throw new Unreadable(`${name} has changed or moved, so the browser needs you to choose it again.`);
    }
  }
  return made;
}

// The student's solution, which checking and the editor share.
class Work extends EventTarget {
  sources = [];

  // Loose files join other loose ones, and replace those of the same name. All else begins anew.
  // It returns the names of what had to go for loose files.
  add(sources) {
    const isLoose = ({ name }) => !name.includes("/") && !/\.(zip|tar|tgz|gz|bz2|xz)$/i.test(name);
    const isNew = ({ name }) => !sources.some((other) => other.name === name);
    const joins = [...sources, ...this.sources].every(isLoose);
    const gone = !joins && sources.every(isLoose) ? this.names : [];
    this.#set([...(joins ? this.sources.filter(isNew) : []), ...sources]);
    return gone;
  }

  // The files and folders as the user chose them.
  get names() {
    return [...new Set(this.sources.map(({ name }) => name.split("/")[0]))];
  }

  remove(top) {
    this.#set(this.sources.filter(({ name }) => name.split("/")[0] !== top));
  }

  #set(sources) {
    this.sources = sources;
    this.dispatchEvent(new Event("change"));
  }
}

export const work = new Work();
