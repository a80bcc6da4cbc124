"use strict";
const element = (id) => document.getElementById(id);
const content = JSON.parse(element("content").textContent);
const sentences = [element("sentence1"), element("sentence2")];
const graphemes = new Intl.Segmenter("bn", { granularity: "grapheme" });

// Chromium can give a local page an empty store if it asks in its first moments.
for (const opened = performance.now(); performance.now() - opened < 200; );

// Each pair has its own entry, so that two open tabs cannot overwrite each other's work.
const pageKey = `${content.format}/${content.version}/${content.key}`;
const unsaved = new Map();
let annotator = recall(`${pageKey}/annotator`) ?? "";
let position = 0;

function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    warn("This browser is not keeping your work. Save a file before you close the page.");
  }
}

const warn = (message) => (element("warning").textContent = message);
const ownKey = (name) => `${pageKey}/${JSON.stringify(annotator)}/${name}`;
const pairAt = (index) => ({ ...content.pairs[index], ...recall(ownKey(index)) });
const current = () => pairAt(content.shown[position]);

function edit(index, changes) {
  // A mined negative that a person has labelled counts as judged.
  const judged = "label" in changes && content.pairs[index].kind ? { kind: "candidate" } : {};
  remember(ownKey(index), { ...recall(ownKey(index)), ...changes, ...judged });
}

function change(changes) {
  edit(content.shown[position], changes);
  draw();
}

function go(target) {
  position = Math.min(Math.max(target, 0), content.shown.length - 1);
  remember(ownKey("position"), position);
  draw();
}

function drawSentence(view, text, spans) {
  const characters = [...text]; // spans count code points, as Python does
  const parts = [];
  let done = 0;
  for (const span of spans) {
    const mark = document.createElement("mark");
    mark.textContent = characters.slice(...span).join("");
    mark.onclick = () => change({ [view.dataset.spans]: spans.filter((other) => other !== span) });
    parts.push(characters.slice(done, span[0]).join(""), mark);
    done = span[1];
  }
  view.replaceChildren(...parts, characters.slice(done).join(""));
}

function draw() {
  const pair = current();
  for (const view of sentences) drawSentence(view, pair[view.id], merged(pair[view.dataset.spans]));
  for (const button of element("classes").children) {
    button.setAttribute("aria-pressed", button.dataset.label === pair.label);
  }
  const labelled = content.shown.filter((index) => pairAt(index).label).length;
  element("progress").textContent =
    `Pair ${position + 1} of ${content.shown.length} (${pair.id}) · ${labelled} labelled`;
}

function merged(spans) {
  const result = [];
  for (const [start, end] of [...spans].sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

// The selected part of a sentence, widened to whole conjuncts and emoji, less outer spaces.
function selectedSpan(view, range) {
  const offset = (node, at) => {
    const before = document.createRange();
    before.setStart(view, 0);
    before.setEnd(node, at);
    return before.toString().length;
  };
  const from = offset(range.startContainer, range.startOffset);
  const to = offset(range.endContainer, range.endOffset);
  const text = view.textContent;
  const inside = [...graphemes.segment(text)].filter(
    ({ index, segment }) => index < to && from < index + segment.length && segment.trim(),
  );
  if (!inside.length) return null;
  const ends = [inside[0].index, inside.at(-1).index + inside.at(-1).segment.length];
  return ends.map((units) => [...text.slice(0, units)].length);
}

function markSelection() {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const changes = {};
  for (const view of sentences) {
    const span = selectedSpan(view, selection.getRangeAt(0));
    if (span) changes[view.dataset.spans] = merged([...current()[view.dataset.spans], span]);
  }
  if (!Object.keys(changes).length) return;
  selection.removeAllRanges();
  change(changes);
}

function nextUnlabelled() {
  const count = content.shown.length;
  for (let step = 1; step <= count; step++) {
    if (!pairAt(content.shown[(position + step) % count]).label) return go((position + step) % count);
  }
}

function save() {
  const pairs = content.pairs.map((_, index) => pairAt(index));
  const saved = { format: content.format, version: content.version, annotator, pairs };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 1)], { type: "application/json" }));
  link.download = `annotations${annotator && "-"}${annotator}.json`;
  link.click();
}

function rename(name, carryWork) {
  const work = content.pairs.map((_, index) => recall(ownKey(index)));
  annotator = element("annotator").value = name;
  remember(`${pageKey}/annotator`, annotator);
  work.forEach((entry, index) => {
    if (carryWork && entry && !recall(ownKey(index))) remember(ownKey(index), entry);
  });
  go(recall(ownKey("position")) ?? (carryWork ? position : 0));
}

async function restore(file) {
  const saved = await file.text().then(JSON.parse).catch(() => null);
  const fits = (pair, index) =>
    sentences.every(
      (view) => pair[view.id] === content.pairs[index][view.id] && Array.isArray(pair[view.dataset.spans]),
    );
  if (saved?.format !== content.format || saved.version > content.version) {
    return warn(`${file.name} is not an annotation file that this page can read.`);
  }
  if (saved.pairs?.length !== content.pairs.length || !saved.pairs.every(fits)) {
    return warn(`${file.name} is on different pairs. Make its own page with rte-weka partial annotate.`);
  }
  warn("");
  rename(String(saved.annotator ?? ""), false);
  // What this browser already has for a pair is newer than any saved file, and stays.
  saved.pairs.forEach(({ label, first_spans, second_spans, kind }, index) => {
    const touched = label !== content.pairs[index].label || first_spans.length || second_spans.length;
    if (touched && !recall(ownKey(index))) remember(ownKey(index), { label, first_spans, second_spans, kind });
  });
  draw();
}

const actions = {
  previous: () => go(position - 1),
  next: () => go(position + 1),
  unlabelled: nextUnlabelled,
  clear: () => change({ label: null, first_spans: [], second_spans: [] }),
  save,
  open: () => element("file").click(),
};
const keys = { ArrowLeft: "previous", ArrowRight: "next", KeyU: "unlabelled", KeyC: "clear" };

for (const [id, action] of Object.entries(actions)) element(id).onclick = action;
for (const button of element("classes").children) button.onclick = () => change({ label: button.dataset.label });
element("file").onchange = (event) => event.target.files[0] && restore(event.target.files[0]);
// Work done before giving a name follows the name. A second name starts afresh.
element("annotator").onchange = (event) => {
  rename(event.target.value.trim(), annotator === "");
  event.target.blur();
};
document.addEventListener("mouseup", markSelection);
document.addEventListener("keydown", (event) => {
  if (event.target === element("annotator") || event.ctrlKey || event.metaKey || event.altKey) return;
  // By the key's place, so that a Bengali keyboard layout works too.
  const label = content.classes[/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] - 1];
  if (label) change({ label });
  else if (keys[event.code]) actions[keys[event.code]]();
});
addEventListener("storage", draw);
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
rename(annotator, false);
