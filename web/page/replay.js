// Opening, replaying and analysing a saved game.

import { Activity } from "./activity.js";
import { $, download } from "./dom.js";
import { copies } from "./files.js";
import { Python } from "./python.js";

const python = new Python();
const activity = new Activity($("#replay .activity"));
const [analyse, stop, save, resume] = [".analyse", ".stop", ".save", ".resume"].map((one) => $(`#replay ${one}`));
let shown;

// The replay is a whole page of the package's. Put in as a fragment, it runs its script.
function show(game) {
  shown = game;
  const { body } = new DOMParser().parseFromString(game.page, "text/html");
  $("#replay .game").replaceChildren(document.createRange().createContextualFragment(body.innerHTML));
  save.hidden = false;
  resume.hidden = !game.saved;
}

function setAnalysing(isAnalysing) {
  const hadFocus = [analyse, stop].includes(document.activeElement);
  [stop.hidden, analyse.hidden] = [!isAnalysing, isAnalysing || !shown || shown.isAnalysed];
  if (hadFocus) [stop, analyse, save].find((button) => !button.hidden)?.focus();
}

function halt() {
  if (!stop.hidden) python.stop();
  setAnalysing(false);
}

async function ask(files, isAnalysed) {
  const request = { do: "replay", name: files[0].name, analyse: isAnalysed };
  show({ ...(await python.ask(request, { files, hear: activity.hear })), files, isAnalysed });
  activity.end(`${files[0].name}${isAnalysed ? ", analysed" : ""}`);
  setAnalysing(false);
}

export async function openGame(source) {
  shown = null;
  halt();
  save.hidden = resume.hidden = true;
  $("#replay .game").replaceChildren();
  activity.begin("Opening the game.");
  try {
    await ask(await copies([source]), false);
  } catch (error) {
    activity.fail(error);
  }
}

analyse.addEventListener("click", () => {
  setAnalysing(true);
  activity.begin("Analysing. A whole game of Carcassonne takes minutes.");
  ask(shown.files, true).catch((error) => {
    activity.fail(error);
    setAnalysing(false);
  });
});

stop.addEventListener("click", () => {
  halt();
  activity.end("Stopped.");
});

save.addEventListener("click", () => download("replay.html", shown.page));
resume.addEventListener("click", () => {
  const { kind, seats, saved } = shown;
  dispatchEvent(new CustomEvent("resume", { detail: { kind, seats, saved } }));
});
