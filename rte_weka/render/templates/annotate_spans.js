// Spans are [start, end) in code points, as Python counts. Nothing here touches the page.
const SIDES = [
  { text: "sentence1", spans: "first_spans" },
  { text: "sentence2", spans: "second_spans" },
];
const graphemes = new Intl.Segmenter("bn", { granularity: "grapheme" });
const wordBreaks = new Intl.Segmenter("bn", { granularity: "word" });

const points = (text, units) => [...text.slice(0, units)].length;
const part = (text, start, end) => [...text].slice(start, end).join("");
const overlap = (one, other) => one[0] < other[1] && other[0] < one[1];
const spanOf = (text, { index, segment }) => [points(text, index), points(text, index + segment.length)];

function wordsIn(text) {
  const segments = [...wordBreaks.segment(text)];
  return segments.filter(({ segment }) => /[\p{L}\p{N}\p{S}]/u.test(segment)).map((word) => spanOf(text, word));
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

// Words that are marked one at a time join the marks beside them.
function withWords(text, spans, [start, end]) {
  const isGap = (from, to) => from <= to && /^[\s-]*$/.test(part(text, from, to));
  const beside = spans.filter((span) => isGap(span[1], start) || isGap(end, span[0])).flat();
  return merged([...spans, [Math.min(start, ...beside), Math.max(end, ...beside)]]);
}

function withoutWord(text, spans, word) {
  const others = wordsIn(text).filter((other) => !overlap(other, word));
  return spans.flatMap((span) => {
    if (!overlap(span, word)) return [span];
    const inside = others.filter((other) => overlap(other, span));
    const before = inside.findLast((other) => other[0] < word[0]);
    const after = inside.find((other) => other[0] > word[0]);
    return [before && [span[0], before[1]], after && [after[0], span[1]]].filter(Boolean);
  });
}

// One spelling for the ways in which a sentence can be typed.
const plain = (text) =>
  text
    .replaceAll("ত্\u200d", "ৎ")
    .replace(/[\u09f7|]/g, "।")
    .replace(/[‘’]/g, "'")
    .replace(/[\u200b-\u200d\u00ad\u2060\ufeff]/g, "")
    .normalize("NFD")
    .replace(/\s+/g, " ")
    .trim();

// The same spans, in another typing of their sentence.
function respelled(spans, from, to) {
  if (from === to) return spans;
  const reach = (text, end) => plain(part(text, 0, end)).length;
  const letters = [...graphemes.segment(to)].filter(({ segment }) => plain(segment)).map((each) => spanOf(to, each));
  return spans.flatMap(([start, end]) => {
    const inside = letters.filter((each) => reach(to, each[1]) > reach(from, start) && reach(to, each[0]) < reach(from, end));
    return inside.length ? [[inside[0][0], inside.at(-1)[1]]] : [];
  });
}
