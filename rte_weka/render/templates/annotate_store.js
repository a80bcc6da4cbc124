// The browser's copy of everyone's work. An entry belongs to one person and one pair of sentences,
// and not to a page, so it outlives the page and two tabs cannot overwrite each other's pairs.
const content = JSON.parse(document.getElementById("content").textContent);

// Chromium can give a local page an empty store if it asks in its first moments.
for (const opened = performance.now(); performance.now() - opened < 200; );

const ROOT = `${content.format}/by-pair/`;
const TASK = `${ROOT}${content.adjudicated ? "gold" : "work"}/`;
const SHELF = `${TASK}${JSON.stringify([...content.classes].sort())}\n`;
const MOST_UNDONE = 500;
const MERGED = true;
const stored = new Map();
const unsaved = new Map();
let annotator = "";

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// A browser may forbid storage, and then even naming it throws.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function refresh() {
  stored.clear();
  for (const [key, text] of attempt(() => Object.entries(localStorage)) ?? []) {
    if (key.startsWith(content.format)) stored.set(key, parsed(text));
  }
  for (const [key, value] of unsaved) stored.set(key, value);
}

const recall = (key) => stored.get(key) ?? null;

// Another tab may have written since this one last heard.
function reread(key) {
  if (!unsaved.has(key)) stored.set(key, parsed(attempt(() => localStorage.getItem(key))));
  return recall(key);
}

function remember(key, value) {
  stored.set(key, value);
  // While a copy of some work is not being kept, its original is neither removed nor marked merged.
  if (unsaved.size && !unsaved.has(key) && (value === null || value === MERGED)) return void unsaved.set(key, value);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

const recallInTab = (key) => parsed(attempt(() => sessionStorage.getItem(key)));
const rememberInTab = (key, value) => attempt(() => sessionStorage.setItem(key, JSON.stringify(value)));

const personOf = (name) => plain(name).toUpperCase().toLowerCase().normalize("NFC");
const shelfOf = (name) => `${SHELF}${personOf(name)}\n`;
const settingKey = (setting) => `${ROOT}${setting}/${content.key}/${personOf(annotator)}`;

// A file may hold a pair twice, with two labels.
function pairKeys(pairs) {
  const copies = new Map();
  return pairs.map(({ sentence1, sentence2 }) => {
    const sentences = JSON.stringify([sentence1, sentence2]);
    copies.set(sentences, (copies.get(sentences) ?? 0) + 1);
    return JSON.stringify([sentence1, sentence2, copies.get(sentences)]);
  });
}

const keys = pairKeys(content.pairs);
const indexOfKey = new Map(keys.map((key, index) => [key, index]));

const asWork = ({ label, first_spans, second_spans, suggested }) => ({
  label: label ?? null,
  first_spans: first_spans ?? [],
  second_spans: second_spans ?? [],
  ...(suggested ? { suggested } : {}),
});
const isEmpty = (work) => work.label === null && SIDES.every((side) => !work[side.spans].length);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const sameAnswer = (one, other) => one.label === other.label && SIDES.every((side) => same(one[side.spans], other[side.spans]));

// By pair key. A pair that was cleared has an empty entry, so that no file refills it unasked.
function workOf(name) {
  const shelf = shelfOf(name);
  const own = [...stored].filter(([key, work]) => work && key.startsWith(shelf));
  return new Map(own.map(([key, work]) => [key.slice(shelf.length), work]));
}

// Everyone starts with mined negatives and settled gold, and with no other person's labels.
function startingWork(index) {
  const pair = content.pairs[index];
  return asWork(content.adjudicated || pair.kind === "negative" ? pair : {});
}

const workAt = (index, shelf = shelfOf(annotator)) => recall(shelf + keys[index]) ?? startingWork(index);

const steps = { undo: [], redo: [] };
const loadSteps = () => Object.assign(steps, { undo: [], redo: [] }, recallInTab(settingKey("steps")));
const keepSteps = () => rememberInTab(settingKey("steps"), steps);

// Writes entries, given as [storage key, work], as one step that can be undone.
function write(entries) {
  const step = entries.map(([key, after]) => ({ key, before: reread(key), after }));
  if (step.every(({ before, after }) => same(before, after))) return;
  for (const { key, after } of step) remember(key, after);
  steps.undo = [...steps.undo.slice(1 - MOST_UNDONE), step];
  steps.redo = [];
  keepSteps();
}

// Takes the last step back, or again. What another tab has changed since is left alone.
function retrace(direction) {
  const [other, from, to] = direction === "undo" ? ["redo", "after", "before"] : ["undo", "before", "after"];
  const step = steps[direction].pop();
  const untouched = step.filter((entry) => same(reread(entry.key), entry[from]));
  for (const entry of untouched) remember(entry.key, entry[to]);
  if (untouched.length) steps[other].push(untouched);
  keepSteps();
  return untouched.map(({ key }) => key.split("\n").at(-1));
}
