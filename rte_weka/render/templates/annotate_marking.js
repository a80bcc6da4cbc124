// Marking spans by mouse, touch and keyboard.
let cursor = null; // the keyboard's word, as a number through both sentences
let pressed = null;

function wordsShown() {
  const pair = currentPair();
  return SIDES.flatMap((side) => wordsIn(pair[side.text]).map((span) => ({ side, span })));
}

function boxesOf({ side, span }) {
  const view = element(side.text);
  const place = (offset) => {
    let units = part(view.textContent, 0, offset).length;
    const nodes = document.createTreeWalker(view, NodeFilter.SHOW_TEXT);
    while (units > nodes.nextNode().length) units -= nodes.currentNode.length;
    return [nodes.currentNode, units];
  };
  const range = document.createRange();
  range.setStart(...place(span[0]));
  range.setEnd(...place(span[1]));
  return [...range.getClientRects()].filter((box) => box.width > 1);
}

function wordUnder({ clientX: x, clientY: y }) {
  const SLACK = 3;
  const holds = (box) => box.left - SLACK <= x && x <= box.right + SLACK && box.top - SLACK <= y && y <= box.bottom + SLACK;
  return wordsShown().find((word) => boxesOf(word).some(holds));
}

function drawCursor() {
  const word = cursor !== null && wordsShown()[cursor];
  const [box] = word ? boxesOf(word) : [];
  const outline = element("cursor");
  outline.hidden = !box;
  if (!box) return;
  const frame = element("pair").getBoundingClientRect();
  outline.textContent = part(currentPair()[word.side.text], ...word.span); // for screen readers
  outline.style = `left: ${box.left - frame.left}px; top: ${box.top - frame.top}px; width: ${box.width}px; height: ${box.height}px`;
}

function markWords(...words) {
  const pair = currentPair();
  const { side } = words[0];
  const ends = words.filter((word) => word.side === side).flatMap((word) => word.span);
  change({ [side.spans]: withWords(pair[side.text], pair[side.spans], [Math.min(...ends), Math.max(...ends)]) });
}

function toggleWord(word, wholeMark = false) {
  const pair = currentPair();
  const spans = pair[word.side.spans];
  const rest = spans.filter((span) => !overlap(span, word.span));
  if (rest.length === spans.length) return markWords(word);
  change({ [word.side.spans]: wholeMark ? rest : withoutWord(pair[word.side.text], spans, word.span) });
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
  return inside.length ? [spanOf(text, inside[0])[0], spanOf(text, inside.at(-1))[1]] : null;
}

function markSelection(selection) {
  const changes = {};
  for (const side of SIDES) {
    const span = selectedSpan(element(side.text), selection.getRangeAt(0));
    if (span) changes[side.spans] = merged([...currentPair()[side.spans], span]);
  }
  if (!Object.keys(changes).length) return;
  selection.removeAllRanges();
  change(changes);
}

function onMouseUp(event) {
  if (event.button || pressed?.pointerType !== "mouse") return;
  const [start, selection] = [pressed.word, getSelection()];
  pressed = null;
  if (!selection.isCollapsed) markSelection(selection);
  else if (start && event.detail < 2 && same(start, wordUnder(event))) toggleWord(start, true);
}

function onTouchUp(event) {
  if (!pressed?.word || pressed.pointerType === "mouse") return;
  const [start, end] = [pressed.word, wordUnder(event)];
  pressed = null;
  if (same(start, end)) toggleWord(start);
  else if (end) markWords(start, end);
}

function toggleCursor() {
  cursor = cursor === null ? 0 : null;
  document.activeElement.blur(); // or Space would press the last button again
  tell(cursor === null ? "" : "Marking: ← → move, with Shift they mark. Space marks or unmarks, ↑ ↓ change sentence, Esc ends.");
  drawCursor();
}

// Whether the key was one for the cursor.
function movesCursor({ code, shiftKey }) {
  const words = wordsShown();
  const word = cursor !== null && words[cursor];
  if (!word) return false;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[code];
  if (step) {
    if (shiftKey) markWords(word);
    cursor = Math.min(Math.max(cursor + step, 0), words.length - 1);
  } else if (code === "ArrowUp" || code === "ArrowDown") {
    cursor = Math.max(words.findIndex(({ side }) => side !== word.side), 0);
  } else if (code === "Space") toggleWord(word);
  else if (code === "Escape") toggleCursor();
  else return false;
  drawCursor();
  return true;
}

document.addEventListener("pointerdown", (event) => {
  const isOnPair = element("pair").contains(event.target);
  pressed = isOnPair ? { pointerType: event.pointerType, word: wordUnder(event) } : null;
});
document.addEventListener("pointercancel", () => (pressed = null));
document.addEventListener("pointerup", onTouchUp);
document.addEventListener("mouseup", onMouseUp);
addEventListener("resize", drawCursor);
