"""Working in the annotation page as a person does, through Playwright."""

import json

from rte_weka import partial

FIRST = "👩🏽‍🚀 ক্ষুব্ধ শ্রমিকরা রাস্তা অবরোধ করেন।"
PAIRS = [
    {"sentence1": FIRST, "sentence2": "শ্রমিকরা রাস্তা ছাড়েননি।"},
    {"sentence1": "</script><script>alert(1)</script> & co", "sentence2": "<b>bold</b>"},
    {"sentence1": "The dog barked.", "sentence2": "The dog barked at night."},
    {"sentence1": "Mined one.", "sentence2": "Mined two.", "label": "NO", "kind": "negative"},
]
EDGES = """([id, words]) => {
    const nodes = document.createTreeWalker(document.getElementById(id), NodeFilter.SHOW_TEXT);
    while (!nodes.nextNode().data.includes(words));
    const node = nodes.currentNode, range = document.createRange();
    range.setStart(node, node.data.indexOf(words));
    range.setEnd(node, node.data.indexOf(words) + words.length);
    const box = range.getBoundingClientRect();
    return [box.left + 1, box.right - 1, box.top + box.height / 2];
}"""


def make_page(folder, pairs=PAIRS, name="page.html", **options):
    (folder / "pairs.json").write_text(json.dumps(pairs), "utf-8")
    partial.annotate(folder / "pairs.json", folder / name, **options)
    return (folder / name).as_uri()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press({">": "ArrowRight", "<": "ArrowLeft"}.get(key, key))


def become(page, name):
    page.fill("#annotator", name)
    page.keyboard.press("Enter")


def reply(page, answer):
    page.locator("#answers").get_by_role("button", name=answer).click()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)))")


def open_file(page, path):
    page.set_input_files("#file", path)


def drag_over(page, sentence, words):
    left, right, middle = page.evaluate(EDGES, [sentence, words])
    page.mouse.move(left, middle)
    page.mouse.down()
    page.mouse.move(right, middle, steps=3)
    page.mouse.up()


def marks(page):
    return page.locator(".sentence mark").all_text_contents()


def save(page, path, button="#save"):
    with page.expect_download() as download:
        page.click(button)
    download.value.save_as(path)
    return json.loads(path.read_text("utf-8"))["pairs"]


def labels(page, path):
    """Those that a saved file has, less the mined negative's."""
    return [pair["label"] for pair in save(page, path) if pair["kind"] != "negative"]
