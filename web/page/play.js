// Playing a game. It is kept in the browser after each move.

import { Activity } from "./activity.js";
import { $, checkbox, download, select, showFields } from "./dom.js";
import { Host } from "./host.js";
import { Python } from "./python.js";

const python = new Python();
const activity = new Activity($("#play .activity"));
const host = new Host($("#play .view"), act);
const [form, save, watch, back] = ["form", ".save", ".watch", ".back"].map((one) => $(`#play ${one}`));
const KEY = "tilerules game 1";
// What a new game can be, and a saved one that is waiting for its players.
let offered, resumed;
let games = { now: null, before: null };

// Each tab goes on with its own game, and a new tab with the latest of them.
function recall() {
  try {
    games = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY)) ?? games;
  } catch {
    // `keep` tells the user, once there is something to lose.
  }
}

function keep() {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(games));
  } catch {
    activity.end("This browser will not keep the game. Save it before you leave.");
  }
}

function show(state, drawing) {
  games.now = state;
  activity.end();
  keep();
  host.draw(drawing);
  save.hidden = watch.hidden = false;
  back.hidden = !games.before;
}

async function act(action) {
  const hear = ({ state, drawing }) => drawing && show({ ...games.now, ...state }, drawing);
  try {
    await python.ask({ do: "play", state: games.now, action, is_new: false }, { hear });
  } catch (error) {
    activity.fail(error);
    host.redraw();
  }
}

// The game on the table stays there until the new one has been drawn.
async function begin(wanted, before) {
  const hear = ({ state, drawing }) => {
    if (!drawing) return;
    resumed = null;
    showForm();
    host.clear();
    games.before = before;
    show({ ...wanted, ...state }, drawing);
    $("#play .tilerules").focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  activity.begin("Setting up the game.");
  await python.ask({ do: "play", state: wanted, action: "look", is_new: true }, { hear });
}

function showForm() {
  const given = new FormData(form);
  const kind = resumed?.kind ?? given.get("kind") ?? Object.keys(offered.games)[0];
  const { seats, expansions, can_name_tiles: canNameTiles } = offered.games[kind];
  const count = resumed?.seats ?? Math.min(Number(given.get("seats") ?? 2), seats);
  const upTo = (last) => Array.from({ length: last }, (_, index) => String(index + 1));
  const kinds = Object.entries(offered.games).map(([name, { label }]) => [name, label]);
  const counts = upTo(seats).slice(1).map((one) => [one, one]);
  const player = (seat) => {
    const usual = offered.players[seat === "1" ? 0 : 1][0];
    return select(`seat${seat}`, `Player ${seat}`, offered.players, given.get(`seat${seat}`) ?? usual);
  };
  const extras = Object.entries(resumed ? {} : expansions).map(([name, label]) =>
    checkbox("expansion", label, given.getAll("expansion").includes(name), name),
  );
  if (canNameTiles) extras.push(checkbox("real", "Follow a real table: I name each tile", given.has("real")));
  $("#play h2").textContent = resumed ? "Who plays on in the saved game?" : "A new game";
  showFields(
    $("#play .kind"),
    resumed ? [] : [select("kind", "Game", kinds, kind), select("seats", "Players", counts, String(count))],
  );
  showFields($("#play .seats"), upTo(count).map(player));
  showFields($("#play .extras"), extras);
  form.hidden = false;
  $("#play .table").hidden = Boolean(resumed);
  $("#play .cancel").hidden = !resumed;
}

form.addEventListener("change", ({ target }) => target.closest(".kind") && showForm());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const given = new FormData(form);
  const players = [...form.querySelectorAll(".seats select")].map(({ value }) => value);
  const game = resumed ?? { kind: given.get("kind"), expansions: given.getAll("expansion") };
  $("#play form .problem").textContent = "";
  try {
    await begin({ ...game, players, name_tiles: given.has("real") }, games.now);
  } catch (error) {
    activity.end();
    $("#play form .problem").textContent = error.message;
  }
});

$("#play .cancel").addEventListener("click", () => {
  resumed = null;
  showForm();
});

save.addEventListener("click", () => download(`${games.now.kind}.json`, games.now.saved));
back.addEventListener("click", () => begin(games.before, games.now).catch((error) => activity.fail(error)));
watch.addEventListener("click", () => {
  const detail = new File([games.now.saved], `${games.now.kind}.json`);
  dispatchEvent(new CustomEvent("replay", { detail }));
});

let opening;

async function restore() {
  activity.begin("Getting ready.");
  recall();
  offered = await python.ask({ do: "game_form" });
  showForm();
  activity.end();
  if (games.now) await begin(games.now, games.before);
}

export function open() {
  opening ??= restore().catch((error) => activity.fail(error));
}

// Asks who plays on in a saved game.
export async function resume(game) {
  open();
  await opening;
  resumed = game;
  showForm();
  form.querySelector(".seats select").focus();
}
