// The map editor. The address holds its position, so a link or a reload brings that back.

import { Activity } from "./activity.js";
import { $ } from "./dom.js";
import { copies, work } from "./files.js";
import { Host } from "./host.js";
import { Python } from "./python.js";

const python = new Python();
const activity = new Activity($("#explore .activity"));
const host = new Host($("#explore .view"), act);
const link = $("#explore .link");
let state = {};
let isStale = true;
let openings = 0;

const address = () => `#${new URLSearchParams({ screen: "explore", ...state })}`;

function hear(message) {
  activity.hear(message);
  if (!message.drawing) return;
  state = message.state;
  link.hidden = true;
  activity.end();
  if (!$("#explore").hidden) history.replaceState(null, "", address());
  host.draw(message.drawing);
}

// The files are read anew for each action, so that a mended one is what runs.
async function solution() {
  const assignment = new URLSearchParams(location.search).get("assignment") ?? "carcassonne";
  return assignment.toLowerCase() === "carcassonne" ? copies(work.sources) : [];
}

async function act(action, isNew = false) {
  const opening = openings;
  if (!isNew) activity.clear();
  try {
    const files = await solution();
    if (opening === openings) await python.ask({ do: "explore", state, action, is_new: isNew }, { files, hear });
  } catch (error) {
    activity.fail(error);
    // The widget waits for a drawing in answer to each action.
    if (!isNew) host.redraw();
  }
}

function begin(wanted) {
  openings += 1;
  [state, isStale] = [wanted, false];
  if (python.isBusy) python.stop();
  host.clear();
  activity.begin("Opening the editor.");
  act("compare", true);
}

$("#explore .share").addEventListener("click", () => {
  Object.assign(link, { hidden: false, value: new URL(address(), location.href).href }).select();
  navigator.clipboard?.writeText(link.value).then(() => activity.end("The link is copied."), () => {});
});

$("#explore .clear").addEventListener("click", () => {
  history.pushState(null, "", "#screen=explore");
  begin({});
});

work.addEventListener("change", () => {
  isStale = true;
  if (!$("#explore").hidden) begin(state);
});

export function open(link) {
  const wanted = link.has("map") ? { map: link.get("map"), spot: link.get("spot") ?? "" } : state;
  if (isStale || wanted.map !== state.map || wanted.spot !== state.spot) begin(wanted);
  else history.replaceState(null, "", address());
}
