// Bringing work in from elsewhere, and saving it. Nothing is replaced unless its owner agrees.
const MOST_COMPARED = 200;
const RELEASED = `${content.format}/1/`; // the first release kept work by page and position
let indexOfPlain = null;

const plainKey = (first, second) => `${plain(first)}\n${plain(second)}`;

function pairOf(key) {
  const [sentence1, sentence2] = JSON.parse(key);
  return { sentence1, sentence2 };
}

// An entry, moved onto this page's pair if that has its sentences in another typing or order.
function placed([key, work]) {
  const [first, second, copy] = JSON.parse(key);
  if (indexOfKey.has(key) || copy > 1) return [key, work];
  indexOfPlain ??= new Map(content.pairs.map((pair, index) => [plainKey(pair.sentence1, pair.sentence2), index]).reverse());
  const moved = (index, label, ...sides) => {
    const spans = SIDES.map((side, n) => [side.spans, respelled(...sides[n], content.pairs[index][side.text])]);
    return [keys[index], { ...work, label, ...Object.fromEntries(spans) }];
  };
  const sides = [[work.first_spans, first], [work.second_spans, second]];
  const [alike, reversed] = [plainKey(first, second), plainKey(second, first)].map((each) => indexOfPlain.get(each));
  if (alike !== undefined) return moved(alike, work.label, ...sides);
  const isReversible = reversed !== undefined && Object.hasOwn(content.reversed, work.label);
  return isReversible ? moved(reversed, content.reversed[work.label], ...sides.reverse()) : [key, work];
}

// Where a file has a pair in two forms, the page's own form keeps its place and the other its key.
function allPlaced(entries) {
  const taken = new Set(entries.map(([key]) => key));
  return entries.map((entry) => {
    const moved = placed(entry);
    if (taken.has(moved[0])) return entry;
    taken.add(moved[0]);
    return moved;
  });
}

// What a person did in these pairs. The label of a mined negative is no one's.
function entriesIn(pairs) {
  const isAsMined = (pair) => pair.kind === "negative" && sameAnswer(asWork(pair), asWork({ label: content.unrelated }));
  const own = (pair) => asWork(isAsMined(pair) ? {} : pair);
  return pairKeys(pairs).map((key, index) => [key, own(pairs[index])]).filter(([, work]) => !isEmpty(work));
}

// Resolves to the conflicts in which the other version is taken, or to null.
async function chooseAmong(conflicts, title) {
  const rows = conflicts.slice(0, MOST_COMPARED).map(({ key, ours, theirs }, number) => {
    const choice = (checked) => make("input", { type: "radio", name: `conflict-${number}`, checked });
    const versions = [versionOf(pairOf(key), ours, choice(true), " This browser"), versionOf(pairOf(key), theirs, choice(false), ` ${title}`)];
    return make("div", { className: "versions" }, ...versions);
  });
  const question = `This browser and ${title} differ on ${pairsCounted(rows.length)}. Which should stay?`;
  const chosen = await ask(question, ["Keep those chosen", `Take all from ${title}`, "Cancel"], rows);
  if (chosen !== 0 && chosen !== 1) return null;
  const taken = conflicts.filter((_, n) => rows[n] && (chosen === 1 || rows[n].querySelectorAll("input")[1].checked));
  const later = conflicts.length > rows.length ? await chooseAmong(conflicts.slice(rows.length), title) : [];
  return later && [...taken, ...later];
}

// Adds entries to a person's work, with any further writes. Resolves to whether that was done.
async function merge(entries, title, { name = annotator, further = [], undoable = true } = {}) {
  refresh();
  const shelf = shelfOf(name);
  const isStart = ({ key, theirs }) => indexOfKey.has(key) && content.adjudicated && sameAnswer(startingWork(indexOfKey.get(key)), theirs);
  const compared = allPlaced(entries).map(([key, theirs]) => ({ key, theirs, ours: recall(shelf + key) }));
  const added = compared.filter((each) => !each.ours && !isStart(each));
  const conflicts = compared.filter(({ ours, theirs }) => ours && !sameAnswer(ours, theirs));
  const taken = conflicts.length ? await chooseAmong(conflicts, title) : [];
  if (!taken) return false;
  const writes = [...[...added, ...taken].map(({ key, theirs }) => [shelf + key, theirs]), ...further];
  if (undoable || taken.length) write(writes);
  else for (const entry of writes) remember(...entry);
  tell(`From ${title}: ${pairsCounted(added.length)} added, ${taken.length} replaced, ${conflicts.length - taken.length} kept as here.`);
  return true;
}

// What pages of the first release left in this browser: by page key and name, changes by position.
function releasedWork() {
  const found = new Map();
  for (const [key, changes] of stored) {
    const [, page, name, index] = (key.startsWith(RELEASED) && /^(\w+)\/(".*")\/(\d+)$/s.exec(key.slice(RELEASED.length))) || [];
    if (!page || !changes) continue;
    if (!found.has(page + name)) found.set(page + name, { page, owner: JSON.parse(name), changes: [] });
    found.get(page + name).changes.push([Number(index), changes]);
  }
  return content.readsReleased ? [...found.values()] : [];
}

// Only the page itself says which sentences those positions mean.
const knownPages = new Map([...Object.entries(content.earlier), [content.key, content.pairs]]);

function releasedSources() {
  return releasedWork().filter(({ page }) => knownPages.has(page)).map(({ page, owner, changes }) => {
    const pairs = knownPages.get(page);
    const pageKeys = pairKeys(pairs);
    const known = changes.filter(([index]) => pairs[index]).sort((a, b) => a[0] - b[0]);
    const entries = known.map(([index, changed]) => [pageKeys[index], asWork({ ...pairs[index], ...changed })]);
    return { page, owner, entries, title: "the earlier page" };
  });
}

function isSound(pair) {
  const fits = (text) => (span) => Array.isArray(span) && span.length === 2 && span.every(Number.isInteger) && 0 <= span[0] && span[0] < span[1] && span[1] <= [...text].length;
  return SIDES.every((side) => {
    const [text, spans] = [pair?.[side.text], pair?.[side.spans] ?? []];
    return typeof text === "string" && Array.isArray(spans) && spans.every(fits(text));
  });
}

function problemWith(saved) {
  if (saved?.format !== content.format || !(saved.version <= content.version) || !Array.isArray(saved.pairs)) {
    return "is not an annotation file that this page can read.";
  }
  const damaged = saved.pairs.findIndex((pair) => !isSound(pair));
  if (damaged >= 0) return `is damaged at pair ${damaged + 1}. Correct its sentences or spans.`;
  const foreign = saved.pairs.find(({ label }) => label != null && !content.classes.includes(label));
  if (foreign) return `has the label ${foreign.label}, which this page lacks. Make its own page with rte-weka partial annotate.`;
  if (!saved.adjudicated === !content.adjudicated) return null;
  return saved.adjudicated ? "is a gold file. Open it in its adjudication page." : "is one annotator's file. Open a gold file here.";
}

async function openFile(file) {
  const text = await file.text();
  const inPage = /<script type="application\/json" id="content">(.*?)<\/script>/s.exec(text);
  const saved = parsed(text) ?? parsed(inPage?.[1]);
  const problem = problemWith(saved);
  warn(problem ? `${file.name} ${problem}` : "");
  if (problem) return;
  if (saved.key) {
    for (const page of [...Object.entries(saved.earlier ?? {}), [saved.key, saved.pairs]]) knownPages.set(...page);
    tell(`This browser has no more of your work from ${file.name}.`);
    return become(annotator);
  }
  const owner = String(saved.annotator ?? "");
  if (personOf(owner) !== personOf(annotator)) {
    const question = owner
      ? [`${file.name} is ${owner}’s work. What is in this browser stays with whoever did it.`, [`Continue as ${owner}`, "Cancel"]]
      : [`${file.name} names no annotator. Is it your work, ${annotator}?`, ["It is mine", "Cancel"]];
    if ((annotator || ownOnPage("").length) && (await ask(...question)) !== 0) return;
    if (owner) await become(owner);
  }
  await merge(entriesIn(saved.pairs), file.name);
  redraw();
}

// The annotator's work on pairs that this page lacks, as after mining with other settings.
function workElsewhere() {
  const own = workOf(annotator);
  const isHere = (entry) => {
    const [key, work] = placed(entry);
    return indexOfKey.has(key) && own.has(key) && sameAnswer(own.get(key), work);
  };
  return [...own].filter((entry) => !isEmpty(entry[1]) && !isHere(entry));
}

function save(others = []) {
  refresh();
  const shelf = shelfOf(annotator);
  const pairs = content.pairs.map(({ id, sentence1, sentence2, kind, cosine }, index) => {
    const isJudged = kind && recall(shelf + keys[index]);
    return { id, sentence1, sentence2, ...workAt(index, shelf), kind: isJudged ? "candidate" : kind, cosine };
  });
  const further = others.map(([key, work], n) => ({ id: `elsewhere-${n + 1}`, ...pairOf(key), ...work, kind: null, cosine: null }));
  const { format, version, classes, adjudicated } = content;
  const saved = { format, version, annotator, classes, ...(adjudicated ? { adjudicated } : {}), pairs: [...pairs, ...further] };
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved, null, 1)], { type: "application/json" }));
  make("a", { href, download: adjudicated ? "gold.json" : `annotations${annotator && "-"}${annotator}.json` }).click();
  const open = content.shown.length - labelledCount();
  tell(open ? `Saved, with ${pairsCounted(open)} still unlabelled.` : "Saved.");
}
