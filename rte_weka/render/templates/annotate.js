// Labelling and moving about, by button and by key.
function change(changes) {
  const index = currentIndex();
  const key = shelfOf(annotator) + keys[index];
  const before = reread(key) ?? startingWork(index);
  const after = asWork({ ...before, ...changes });
  // A suggestion that was seen may have swayed the answer, whether or not it was accepted.
  const suggested = before.suggested || suggestionsSeen.has(index);
  write([[key, asWork({ ...after, suggested })]]);
  if (cursor === null) tell("");
  draw();
}

function answer(changes) {
  change(changes);
  if (element("advance").checked) step(1);
}

function go(target) {
  position = target;
  cursor = null;
  remember(settingKey("position"), position);
  tell("");
  draw();
}

// Goes to the first of these positions whose work passes the test.
function seek(positions, test, failure) {
  const shelf = shelfOf(annotator);
  const found = positions.find((each) => test(workAt(content.shown[each], shelf)));
  if (found === undefined) tell(failure);
  else go(found);
}

const earlier = () => [...content.shown.keys()].slice(0, position);
const later = () => [...content.shown.keys()].slice(position + 1);
const chosenClass = () => content.classes[element("filter").selectedIndex - 1];
const passesFilter = (work) => chosenClass() === undefined || work.label === chosenClass();

function step(direction) {
  const failure = `There is no ${direction > 0 ? "later" : "earlier"} pair${chosenClass() ? ` labelled ${chosenClass()}` : ""}.`;
  seek(direction > 0 ? later() : earlier().reverse(), passesFilter, failure);
}

function goToNumber(typed) {
  const number = Number(typed.replace(/[০-৯]/g, (digit) => digit.charCodeAt(0) - "০".charCodeAt(0)));
  if (Number.isInteger(number) && number >= 1 && number <= content.shown.length) go(number - 1);
  else tell(`Give a number from 1 to ${content.shown.length}.`);
}

function travel(direction) {
  if (!steps[direction].length) return tell(`There is nothing to ${direction}.`);
  const changed = retrace(direction);
  const target = changed.length === 1 ? content.shown.indexOf(indexOfKey.get(changed[0])) : -1;
  if (target >= 0 && target !== position) go(target);
  tell(changed.length ? `${direction === "undo" ? "Undone" : "Redone"}.` : "Another tab has changed that pair since, so it stays as it is.");
  if (target < 0) redraw();
  else draw();
}

function clear() {
  if (isEmpty(workAt(currentIndex()))) return;
  change(asWork({}));
  tell("Cleared. Undo brings it back.");
}

const buttons = {
  previous: () => step(-1),
  next: () => step(1),
  unlabelled: () => seek([...later(), ...earlier(), position], (work) => work.label === null, "Every pair is labelled."),
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  clear,
  help: () => element("guide").showModal(),
  save: () => save(),
  open: () => element("file").click(),
};
// By the key's place, so that a Bengali layout works too. A Latin layout goes by its letters.
const shortcuts = {
  ArrowLeft: buttons.previous,
  ArrowRight: buttons.next,
  KeyU: buttons.unlabelled,
  KeyZ: buttons.undo,
  KeyY: buttons.redo,
  KeyC: clear,
  KeyH: buttons.help,
  Slash: buttons.help,
  KeyG: () => element("number").focus(),
  KeyM: toggleCursor,
  KeyA: () => suggestion() && answer(asWork(suggestion())),
};

function actionFor(event) {
  const code = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  if (element("guide").open) return shortcuts[code] === buttons.help && (() => element("guide").close());
  if (element("question").open || event.altKey || event.target.matches("select, input:not([type=checkbox])")) return null;
  if (event.ctrlKey || event.metaKey) return { KeyZ: event.shiftKey ? buttons.redo : buttons.undo, KeyY: buttons.redo }[code];
  if (movesCursor(event)) return () => {};
  const label = content.classes[/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] - 1];
  // A key that is held down would label pair after pair.
  return label === undefined ? shortcuts[code] : () => event.repeat || answer({ label });
}

// A field gives the keys back to the page once it has its value.
function onEntry(id, action) {
  element(id).onchange = ({ target }) => {
    target.blur();
    action(target);
  };
}

for (const [id, action] of Object.entries(buttons)) element(id).onclick = action;
for (const button of element("classes").children) button.onclick = () => answer({ label: button.dataset.label });
onEntry("annotator", (field) => rename(field.value));
onEntry("suggest", draw);
onEntry("filter", () => seek([position, ...later(), ...earlier()], passesFilter, `No pair is labelled ${chosenClass()}.`));
onEntry("number", (field) => {
  if (field.value) goToNumber(field.value);
  field.value = "";
});
onEntry("file", async (field) => {
  if (field.files[0]) await openFile(field.files[0]);
  field.value = ""; // or choosing the same file again would be no change
});
document.addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("storage", ({ key }) => {
  if (key === null) refresh();
  else reread(key);
  draw();
});
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
start();
