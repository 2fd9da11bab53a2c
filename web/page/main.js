// Switches between the screens, and takes the user's files to the right one.

import * as check from "./check.js";
import { $, element } from "./dom.js";
import * as explore from "./explore.js";
import { chosenSources, droppedSources, work } from "./files.js";
import * as play from "./play.js";
import * as replay from "./replay.js";

const SCREENS = { check, explore, play, replay };
const LABELS = {
  check: "Drop your files, their folder or a zip on this page, or choose them:",
  explore: "To see your own traces too, drop your tracing files on this page, or choose them:",
  replay: "Drop a saved game or a .jcz file on this page, or choose it:",
};
const input = $("#files input");
const problem = $("#files .problem");
let screen;

function route() {
  const link = new URLSearchParams(location.hash.slice(1));
  const wanted = link.get("screen") ?? "check";
  screen = Object.hasOwn(SCREENS, wanted) ? wanted : "check";
  $("#trouble").textContent = screen === wanted ? "" : `The link has a mistake: there is no screen "${wanted}".`;
  for (const name in SCREENS) {
    $(`#${name}`).hidden = name !== screen;
    $(`[data-screen="${name}"]`).setAttribute("aria-current", name === screen ? "page" : "false");
  }
  const place = $(`#${screen} .place-for-files`);
  if (place && !place.contains(input)) place.append($("#files"));
  $("#files-label").textContent = LABELS[screen] ?? "";
  $("#files ul").hidden = screen === "replay";
  problem.textContent = "";
  SCREENS[screen].open?.(link);
}

function go(name) {
  if (name === screen) return;
  history.pushState(null, "", `#screen=${name}`);
  route();
}

function take(sources) {
  problem.textContent = "";
  const [{ name }] = sources;
  const isGame = screen === "replay" ? !/\.(py|zip)$/i.test(name) : /\.(json|jcz)$/i.test(name);
  if (sources.length === 1 && !name.includes("/") && isGame) {
    go("replay");
    return replay.openGame(sources[0]);
  }
  const gone = work.add(sources);
  if (screen !== "explore") go("check");
  if (gone.length) {
    problem.textContent = `A single file cannot join a zip or a folder, so ${gone.join(", ")} is no longer here.`;
  }
}

work.addEventListener("change", () => {
  const item = (name) => {
    const remove = () => {
      work.remove(name);
      input.focus();
    };
    const button = element("button", { type: "button", onclick: remove }, "×");
    button.setAttribute("aria-label", `Remove ${name}`);
    return element("li", {}, name, button);
  };
  $("#files ul").replaceChildren(...work.names.map(item));
});

input.addEventListener("change", () => {
  const sources = chosenSources(input.files);
  // Otherwise the same file, once mended, would be no change.
  input.value = "";
  if (sources.length) take(sources);
});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  droppedSources(event.dataTransfer).then(take, (error) => {
    if (screen === "play") go("check");
    problem.textContent = error.message;
  });
});

addEventListener("replay", ({ detail }) => take(chosenSources([detail])));
addEventListener("resume", ({ detail }) => {
  go("play");
  play.resume(detail);
});
addEventListener("hashchange", route);
$("nav").addEventListener("click", ({ target }) => target.dataset.screen && go(target.dataset.screen));
route();
