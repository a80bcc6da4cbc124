"use strict";
const ERRORS_AT_ONCE = 50;
const MOST_CHOICES = 50;

function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children); // strings become text, never markup
  return made;
}

function evidenceList(errors, index) {
  const columns = Object.entries(errors.columns).map(([name, cells]) => [name, cells[index], ""]);
  const rows = [...errors.evidence[index], ...columns];
  const items = rows.map(([name, value, words]) => make("li", make("b", name), ` = ${value ?? "?"}`, words && `: ${words}`));
  return rows.length ? make("ul", ...items) : make("p", "This system gives no evidence.");
}

function entry(errors, index) {
  const confidence = errors.confidence ? `, confidence ${errors.confidence[index]}` : "";
  const heading = make("b", `${errors.id[index]}: ${errors.gold[index]}, taken for ${errors.label[index]}`);
  const sentences = [errors.text[index], errors.hypothesis[index]].filter(Boolean);
  const details = make("details", make("summary", heading, confidence, ...sentences.map((s) => make("p", s))));
  details.addEventListener("toggle", () => details.append(evidenceList(errors, index)), { once: true });
  return details;
}

function setUp(place) {
  const errors = JSON.parse(place.querySelector("script").textContent);
  const [search, count, list, more] = ["input", ".note", ".list", ".more"].map((s) => place.querySelector(s));
  const searched = errors.id.map((id, i) => `${id} ${errors.text[i] ?? ""} ${errors.hypothesis[i] ?? ""}`.toLowerCase());
  const choices = [];
  for (const [name, cells] of [["Gold", errors.gold], ["Taken for", errors.label], ...Object.entries(errors.columns)]) {
    const values = [...new Set(cells)].sort();
    if (values.length < 2 || (values.length > MOST_CHOICES && name !== errors.by)) continue;
    const select = make("select", new Option("any"), ...values.map((value) => new Option(value || "(empty)")));
    choices.push((index) => !select.selectedIndex || cells[index] === values[select.selectedIndex - 1]);
    place.querySelector(".filters").append(make("label", `${name} `, select));
  }
  let found = [];
  function showMore() {
    const next = found.slice(list.children.length, list.children.length + ERRORS_AT_ONCE);
    const entries = next.map((index) => entry(errors, index));
    list.append(...entries);
    more.hidden = list.children.length === found.length;
    return entries[0];
  }
  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    found = [...searched.keys()].filter((i) => choices.every((fits) => fits(i)) && words.every((w) => searched[i].includes(w)));
    count.textContent = `${found.length} of ${searched.length} errors. Open one for its evidence.`;
    list.replaceChildren();
    showMore();
  }
  place.querySelector(".filters").addEventListener("input", filter);
  more.onclick = () => showMore().firstChild.focus();
  filter();
}

document.querySelectorAll(".errors").forEach(setUp);
