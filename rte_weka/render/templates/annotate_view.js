// Drawing. A user's text only ever becomes text nodes.
const element = (id) => document.getElementById(id);
const warn = (message) => (element("warning").textContent = message);
const tell = (message) => (element("status").textContent = message);
const pairsCounted = (count) => `${count} pair${count === 1 ? "" : "s"}`;
const suggestionsSeen = new Set();
let position = 0;

const currentIndex = () => content.shown[position];
const currentPair = () => ({ ...content.pairs[currentIndex()], ...workAt(currentIndex()) });
const suggestion = () => element("suggest").checked && content.suggestions?.[currentIndex()];

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function markedUp(text, spans) {
  const parts = [];
  let done = 0;
  for (const [start, end] of merged(spans)) {
    parts.push(part(text, done, start), make("mark", {}, part(text, start, end)));
    done = end;
  }
  return [...parts, part(text, done)];
}

// One person's answer for a pair, under a heading.
function versionOf(pair, work, ...heading) {
  const sentences = SIDES.map((side) => make("p", { dir: "auto" }, ...markedUp(pair[side.text], work[side.spans])));
  return make("div", { className: "version" }, make("label", {}, ...heading, ": ", make("b", {}, work.label ?? "no label")), ...sentences);
}

function drawOpinions(pair) {
  const offered = (work, name, action) => {
    const version = versionOf(pair, work, name);
    version.append(make("button", { onclick: () => answer(work) }, ...action));
    return version;
  };
  const given = (content.opinions?.[currentIndex()] ?? []).map((each) => offered(asWork(each), each.annotator, ["Take this"]));
  if (suggestion()) {
    suggestionsSeen.add(currentIndex());
    given.push(offered(asWork(suggestion()), "A model suggests", [make("kbd", {}, "A"), " Accept"]));
  }
  element("opinions").replaceChildren(...given);
}

function labelledCount() {
  const shelf = shelfOf(annotator);
  return content.shown.filter((index) => workAt(index, shelf).label !== null).length;
}

function draw() {
  const pair = currentPair();
  for (const side of SIDES) element(side.text).replaceChildren(...markedUp(pair[side.text], pair[side.spans]));
  for (const button of element("classes").children) button.setAttribute("aria-pressed", button.dataset.label === pair.label);
  for (const direction of ["undo", "redo"]) element(direction).disabled = !steps[direction].length;
  element("progress").textContent = `Pair ${position + 1} of ${content.shown.length} (${pair.id}) · ${labelledCount()} labelled`;
  drawOpinions(pair);
  drawCursor();
  if (unsaved.size) warn("This browser is not keeping your work. Save a file before you close the page.");
}

// Each notice is [text], or [text, button, action].
function drawNotices(notices) {
  const line = ([text, button, onclick]) => make("p", {}, text, " ", ...(button ? [make("button", { onclick }, button)] : []));
  element("notices").replaceChildren(...notices.map(line));
}

// Resolves to the answer's number, or to -1 if the question is dismissed.
function ask(question, answers, details = []) {
  const dialog = element("question");
  element("asked").textContent = question;
  element("details").replaceChildren(...details);
  return new Promise((resolve) => {
    let chosen = -1;
    const choose = (number) => {
      chosen = number;
      dialog.close();
    };
    const button = (text, number) => make("button", { onclick: () => choose(number) }, text);
    element("answers").replaceChildren(...answers.map(button));
    dialog.onclose = () => resolve(chosen);
    dialog.showModal();
    // No answer has the focus, so a key that was meant for the page agrees to nothing.
    Object.assign(element("asked"), { tabIndex: -1, style: "outline: none" }).focus();
  });
}
