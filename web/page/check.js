// Check my work. The address's query holds the settings.

import { Activity } from "./activity.js";
import { $, checkbox, select, showFields } from "./dom.js";
import { Unreadable, copies, work } from "./files.js";
import { Python } from "./python.js";

const python = new Python();
const activity = new Activity($("#check .activity"));
const [form, report, again, stop] = ["form", ".report", ".again", ".stop"].map((one) => $(`#check ${one}`));
const query = () => location.search.slice(1);
let isStale = true;
let isGrading = false;
let latest;

function showForm(fields) {
  const field = ({ name, label, choices, value }) =>
    choices ? select(name, label, choices, value) : checkbox(name, label, value === "true");
  showFields(form, fields.map(field));
}

// The report is a whole page of the package's, in which users' text is already safe.
function showReport(page) {
  report.replaceChildren(...new DOMParser().parseFromString(page, "text/html").body.childNodes);
}

function setGrading(value) {
  const hadFocus = [again, stop].includes(document.activeElement);
  isGrading = value;
  [again.hidden, stop.hidden] = [!work.sources.length, !value];
  if (hadFocus) again.focus();
}

// Each grade gets a Python that no solution has run in. The next one starts in good time.
function renew() {
  python.stop();
  setGrading(false);
  python.ask({ do: "prepare", query: query() }).catch(() => {});
}

async function check({ mayAsk = false } = {}) {
  const run = (latest = Symbol());
  if (isGrading) python.stop();
  isStale = false;
  report.replaceChildren();
  setGrading(work.sources.length > 0);
  activity.begin(isGrading ? "Checking your work." : "Getting ready.");
  try {
    const files = await copies(work.sources);
    if (run !== latest) return;
    showForm(await python.ask({ do: "settings_form", query: query() }));
    $("#check .about").textContent = "";
    $("#check .about").textContent = await python.ask({ do: "prepare", query: query() });
    if (run !== latest) return;
    if (!files.length) return activity.end();
    const { summary, page } = await python.ask({ do: "check", query: query() }, { files, hear: activity.hear });
    activity.end(summary);
    showReport(page);
  } catch (error) {
    if (run !== latest) return;
    activity.fail(error);
    if (error instanceof Unreadable && mayAsk) $("#files input").click();
  }
  if (isGrading) renew();
}

form.addEventListener("change", ({ target: { name, value, type, checked } }) => {
  // One assignment's settings mean nothing to another.
  const settings = new URLSearchParams(name === "assignment" ? "" : query());
  if (type === "checkbox" ? checked : value) settings.set(name, value);
  else settings.delete(name);
  history.replaceState(null, "", `?${settings}${location.hash}`);
  check();
});

again.addEventListener("click", () => check({ mayAsk: true }));

stop.addEventListener("click", () => {
  latest = null;
  renew();
  activity.end("Stopped.");
});

// A link inside the report goes to its place there, and leaves the address to the screens.
report.addEventListener("click", (event) => {
  const target = event.target.closest('a[href^="#check-"]')?.hash;
  if (!target) return;
  event.preventDefault();
  Object.assign(report.querySelector(target).parentElement, { tabIndex: -1 }).focus();
});

work.addEventListener("change", () => {
  isStale = true;
  if (!$("#check").hidden) check();
});

export function open() {
  if (isStale) check();
}
