// Who is annotating, and whose work is whose.
const LAST_NAME = `${ROOT}annotator`;
const nameKey = (name) => `${ROOT}name/${personOf(name)}`;

const ownOnPage = (name) => [...workOf(name)].filter((entry) => !isEmpty(entry[1]) && indexOfKey.has(placed(entry)[0]));

// The labels in the file that the page was made from. With no owner, they wait to be claimed.
const brought = { owner: content.annotator || null, title: content.source, entries: content.adjudicated ? [] : entriesIn(content.pairs) };

// A source is merged once. Its mark changes with its content, so later work in it is merged too.
function mergedKey({ owner, entries }) {
  let hash = 0;
  for (const letter of JSON.stringify([SHELF, owner, entries])) hash = (Math.imul(hash, 31) + letter.codePointAt(0)) | 0;
  return `${ROOT}merged/${entries.length}/${hash}`;
}

const waitingSources = () => [...releasedSources(), brought].filter((source) => source.entries.length && !recall(mergedKey(source)));

async function mergeSource(source, name) {
  const further = [[mergedKey(source), MERGED], ...(source.page ? [[`${ROOT}found/${source.page}/${source.owner}`, MERGED]] : [])];
  await merge(source.entries, source.title, { name, further, undoable: source.owner === null });
}

function namesOnPage() {
  const named = [...stored].filter(([key, name]) => name && key.startsWith(nameKey(""))).map(([, name]) => name);
  const names = [...waitingSources().map(({ owner }) => owner).filter(Boolean), ...named.filter((name) => ownOnPage(name).length)];
  return [...new Map(names.map((name) => [personOf(name), name])).values()];
}

function unnamedWork() {
  const own = workOf(annotator);
  return annotator ? ownOnPage("").filter(([key, work]) => !(own.has(key) && sameAnswer(own.get(key), work))) : [];
}

async function claimUnnamed() {
  const entries = unnamedWork();
  if (!entries.length) return;
  const shown = entries.slice(0, MOST_COMPARED).map(([key, work]) => versionOf(pairOf(key), work, "No name"));
  const question = `This browser has work on ${pairsCounted(entries.length)} under no name. Is it yours, ${annotator}?`;
  if ((await ask(question, ["It is mine", "It is not mine"], [make("div", { className: "versions" }, ...shown)])) !== 0) return;
  await merge(entries, "the work with no name", { further: entries.map(([key]) => [shelfOf("") + key, null]) });
}

// Labels follow their sentences into a page that types or orders them otherwise.
function followSentences() {
  const own = workOf(annotator);
  const moved = allPlaced([...own].filter(([, work]) => !isEmpty(work))).filter(([key]) => !own.has(key));
  for (const [key, work] of moved) remember(shelfOf(annotator) + key, work);
  if (moved.length) tell(`Your work on ${pairsCounted(moved.length)} followed its sentences, which this page has in another order or typing.`);
}

async function become(name) {
  refresh();
  annotator = element("annotator").value = (name && recall(nameKey(name))) || name;
  if (annotator) remember(nameKey(annotator), annotator);
  remember(LAST_NAME, annotator);
  rememberInTab(LAST_NAME, annotator);
  loadSteps();
  suggestionsSeen.clear();
  draw();
  for (const source of waitingSources()) {
    if (source.owner === "" || (source.owner && personOf(source.owner) === personOf(annotator))) await mergeSource(source, source.owner);
  }
  followSentences();
  position = recall(settingKey("position")) ?? (annotator && unnamedWork().length ? position : 0);
  redraw();
}

async function rename(typed) {
  const wasUnnamed = !annotator;
  await become(personOf(typed) && typed.trim());
  if (wasUnnamed) await claimUnnamed();
  redraw();
}

// A tab keeps its annotator. A new one asks, unless all the work here is the last annotator's.
async function start() {
  refresh();
  const inTab = recallInTab(LAST_NAME);
  if (inTab !== null) return become(inTab);
  const lastInReleased = [...knownPages.keys()].map((page) => recall(`${RELEASED}${page}/annotator`));
  const last = recall(LAST_NAME) ?? lastInReleased.find(Boolean) ?? "";
  const names = namesOnPage();
  if (names.every((name) => personOf(name) === personOf(last))) return become(last);
  const chosen = await ask("Who is annotating?", [...names, "Someone else"]);
  await become(names[chosen] ?? "");
  if (!annotator) element("annotator").focus();
}

function notices() {
  const then = (action) => () => action().then(redraw);
  const found = [];
  const [unnamed, elsewhere, waiting] = [unnamedWork(), workElsewhere(), waitingSources()];
  if (unnamed.length) found.push([`This browser has work on ${pairsCounted(unnamed.length)} under no name.`, "Look at it", then(claimUnnamed)]);
  for (const source of waiting) {
    const text = `Work on ${pairsCounted(source.entries.length)} in ${source.title} is not shown.`;
    if (source.owner === null) found.push([`${text} It names no annotator.`, "It is mine", then(() => mergeSource(source, annotator))]);
    else if (personOf(source.owner) === personOf(annotator)) found.push([text, "Merge it", then(() => mergeSource(source, annotator))]);
  }
  if (elsewhere.length) {
    found.push([`You also have work on ${pairsCounted(elsewhere.length)} that this page lacks.`, "Save a file with that too", () => save(workElsewhere())]);
  }
  const isStranded = ({ page, owner }) =>
    !knownPages.has(page) && !recall(`${ROOT}found/${page}/${owner}`) && ["", personOf(annotator)].includes(personOf(owner));
  if (releasedWork().some(isStranded)) {
    found.push(["This browser has work from an older page. To bring it here, give that page’s .html file to Open a saved file."]);
  }
  const isUnderOtherClasses = ([key, work]) => {
    const [shelf, person, pair] = key.split("\n");
    return work && shelf.startsWith(TASK) && `${shelf}\n` !== SHELF && person === personOf(annotator) && indexOfKey.has(pair);
  };
  if ([...stored].some(isUnderOtherClasses)) found.push(["You have labelled some of these pairs with other classes. A page with those classes shows that work."]);
  return found;
}

// A ruling from an earlier adjudication overrides what is now agreed, so it must be in sight.
function disputesAndRulings() {
  const isOverruled = (index) => !sameAnswer(workAt(index), startingWork(index));
  return [...keys.keys()].filter((index) => index in content.opinions || isOverruled(index));
}

function redraw() {
  if (content.adjudicated) content.shown = disputesAndRulings();
  position = Math.min(position, content.shown.length - 1);
  element("names").replaceChildren(...namesOnPage().map((value) => make("option", { value })));
  drawNotices(notices());
  draw();
}
